package dev.anole.client.output;

import dev.anole.client.Problem;
import dev.anole.client.Progress;
import dev.anole.client.Specs;
import dev.anole.client.connection.Entrance;
import dev.anole.client.files.Download;
import dev.anole.client.files.LogFile;
import dev.anole.client.files.OutputFolder;
import dev.anole.client.job.Doors;
import dev.anole.client.job.JobState;
import dev.anole.client.job.Jobs;
import dev.anole.client.job.RunningJob;
import dev.anole.client.log.JobLog;
import dev.anole.client.log.Position;
import dev.anole.crds.JobAnnotations;
import dev.anole.crds.JobPhase;
import dev.anole.crds.MpiJob;
import dev.anole.protocol.files.Entry;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * Brings a job's files and its log home: while it runs, after it has failed, or when its pods are
 * gone.
 */
public record JobOutput(Jobs jobs, MpiJob job, Progress progress) {
  /**
   * What a fetch has brought.
   *
   * @param log the name of the log's file
   * @param absent outputs that the job names and has not written
   * @param complete whether the job had ended and all that it left is here, so that it may be
   *     deleted
   */
  public record Fetched(
      Download.Result result, String log, List<String> absent, boolean complete) {}

  /** The files as they are now. */
  public List<Entry> list() throws InterruptedException {
    JobState state = new JobState(job);
    if (!state.hasLastingStore()) {
      return List.of();
    } else if (state.phase() == JobPhase.RUNNING || state.phase() == JobPhase.RECOVERING) {
      try {
        new RunningJob(jobs, job, progress).collect();
      } catch (Problem e) {
        if (!new JobState(jobs.refresh(job)).hasEnded()) {
          progress.note("these files may not be the latest: " + e.getMessage());
        }
      }
    }
    return store().visit("list the output", progress, Download::list);
  }

  /**
   * {@code listed} comes from {@link #list}. A file that is in the way stops it before it has
   * begun.
   */
  public Fetched fetch(List<Entry> listed, OutputFolder folder)
      throws IOException, InterruptedException {
    JobState state = new JobState(job);
    Download download = new Download(folder, progress);
    download.needed(listed);
    String logName = LogFile.name(state.name(), listed);
    try (LogFile log = new LogFile(folder)) {
      new JobLog(jobs, job, Position.START, progress).read((entry, after) -> log.write(entry));
      log.keepAs(logName);
    }
    Download.Result result =
        listed.isEmpty()
            ? new Download.Result(List.of(), Map.of())
            : store().visit("fetch the output", progress, download::fetch);
    boolean complete = state.hasEnded() && result.lacking().isEmpty();
    if (complete) {
      markFetched();
    }
    return new Fetched(result, logName, absent(listed), complete);
  }

  /** Lets {@code ttlAfterFinished} delete the job. */
  public void markFetched() {
    jobs.annotate(job, JobAnnotations.FETCHED, job.getMetadata().getUid());
  }

  public List<String> absent(List<Entry> listed) {
    return Download.absent(Specs.plan(job).workflow().outputs().orElse(List.of()), listed);
  }

  private Entrance store() {
    return new Doors(jobs, job).store(progress);
  }
}
