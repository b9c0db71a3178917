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
import dev.anole.crds.JobNames;
import dev.anole.crds.JobPhase;
import dev.anole.crds.MpiJob;
import dev.anole.protocol.files.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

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
    } else if (mayHaveNewFiles(state)) {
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
    // Trouble with the log should not keep the files away, but only reading it shows whether it may
    // replace a file of its name.
    boolean logFirst = !folder.overwrite() && Files.exists(folder.root().resolve(logName));
    boolean hasLog = logFirst && fetchLog(folder, logName);
    Download.Result result =
        listed.isEmpty()
            ? new Download.Result(List.of(), Map.of())
            : store().persist("fetch the output", progress, download::fetch);
    if (!(logFirst ? hasLog : fetchLog(folder, logName))) {
      Map<String, String> lacking = new TreeMap<>(result.lacking());
      lacking.put("a part of " + logName, "a launcher's node does not answer");
      result = new Download.Result(result.files(), lacking);
    }
    boolean complete = state.hasEnded() && result.lacking().isEmpty();
    if (complete) {
      markFetched();
    }
    return new Fetched(result, logName, absent(listed), complete);
  }

  /** Lets {@code ttlAfterFinished} delete the job. */
  public void markFetched() {
    try {
      jobs.annotate(job, JobAnnotations.FETCHED, job.getMetadata().getUid());
    } catch (Problem e) {
      progress.note("the job could not be marked as fetched: " + e.getMessage());
    }
  }

  public List<String> absent(List<Entry> listed) {
    return Download.absent(Specs.plan(job).workflow().outputs().orElse(List.of()), listed);
  }

  /** Returns whether it has all that the cluster has. */
  private boolean fetchLog(OutputFolder folder, String name)
      throws IOException, InterruptedException {
    JobLog log = new JobLog(jobs, job, Position.START, progress);
    try (LogFile file = new LogFile(folder)) {
      log.read((entry, after) -> file.write(entry));
      file.keepAs(name);
    }
    return log.hasReadAllThereIs();
  }

  /** A job is still starting during its pre hook, and for a moment after its ranks have begun. */
  private boolean mayHaveNewFiles(JobState state) {
    if (state.phase() != JobPhase.STARTING) {
      return state.isActive();
    }
    return jobs.pod(job, JobNames.launcher(state.name(), state.epoch()))
        .filter(pod -> "Running".equals(pod.getStatus().getPhase()))
        .isPresent();
  }

  private Entrance store() {
    return new Doors(jobs, job).store(progress);
  }
}
