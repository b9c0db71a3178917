package dev.anole.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.anole.cli.Terminal.Colour;
import dev.anole.client.Problem;
import dev.anole.client.connection.Visit;
import dev.anole.client.job.Doors;
import dev.anole.client.job.JobState;
import dev.anole.client.job.Jobs;
import dev.anole.client.job.Pods;
import dev.anole.client.job.WorkerView;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.protocol.door.Layout;
import dev.anole.protocol.files.Trouble;
import dev.anole.protocol.manager.Timeline;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "status",
    description = "Shows a job's workers, nodes and ranks, and what happened when.",
    footer = {
      "",
      "Examples:",
      "  anole status heat",
      "  anole status heat -o json | jq -r .status.phase"
    })
final class StatusCommand implements Callable<Integer> {
  @Parameters(paramLabel = "JOB", description = "A job, or a group of jobs.")
  private String name = "";

  @Mixin private FormatOption format = new FormatOption();
  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Jobs jobs = new Jobs(clusterOptions.connect());
    List<MpiJob> all = jobs.jobOrGroup(name);
    if (all.size() > 1) {
      format.print(
          console.out(),
          () -> FormatOption.list(all),
          () -> JobTable.of(all, Instant.now()).print(console.out()));
      return ExitCodes.OK;
    }
    JobState state = new JobState(all.getFirst());
    Optional<Layout> layout = layout(new Doors(jobs, state.job()), state);
    List<WorkerView> workers = WorkerView.of(state, jobs.pods(state.job()), layout);
    format.print(
        console.out(),
        () ->
            new KubernetesSerialization()
                .convertValue(state.job(), ObjectNode.class)
                .putPOJO("workers", workers),
        () -> {
          printSummary(state, layout);
          printWorkers(workers);
          printTimeline(state.timeline());
        });
    return ExitCodes.OK;
  }

  /** Status is asked for when things go wrong, so it does without a launcher that is in trouble. */
  private Optional<Layout> layout(Doors doors, JobState state) throws InterruptedException {
    if (!state.isActive() || doors.launcherPod(state.epoch()).filter(Pods::isRunning).isEmpty()) {
      return Optional.empty();
    }
    try (Visit visit = doors.enterLauncher(state.epoch())) {
      return Optional.of(visit.door().layout());
    } catch (IOException | Problem e) {
      console.note(
          "the ranks are shown as they were started, since the launcher cannot be asked: "
              + Trouble.describe(e));
      return Optional.empty();
    }
  }

  private void printSummary(JobState state, Optional<Layout> layout) {
    Table summary =
        new Table()
            .row("Job:", state.name())
            .row("Phase:", JobTable.phase(state.phase()))
            .row("Message:", state.message());
    layout.ifPresent(known -> summary.row("Activity:", known.activity()));
    state
        .obstacle()
        .filter(obstacle -> !obstacle.equals(state.message()))
        .ifPresent(obstacle -> summary.row("Waiting:", obstacle));
    MpiJobStatus status = state.job().getStatus();
    if (status != null) {
      state
          .exitCode()
          .ifPresent(code -> summary.row("Exit code:", code + " (" + status.reason() + ")"));
      Instant start = Instant.parse(status.startTime());
      Instant end =
          status.completionTime() == null ? Instant.now() : Instant.parse(status.completionTime());
      summary
          .row("Started:", time(start))
          .row("Duration:", JobTable.span(Duration.between(start, end)));
      summary.row("Replacements:", status.replacements()).row("Restarts:", status.restarts());
    }
    if (state.hasEnded() && state.hasUnfetchedOutput()) {
      summary.row(
          "Output:", "not fetched yet; use " + clusterOptions.suggest("output " + state.name()));
    }
    summary.print(console.out());
  }

  private void printWorkers(List<WorkerView> workers) {
    if (!workers.isEmpty()) {
      Table table = new Table("WORKER", "NODE", "STATE", "RANKS");
      workers.forEach(
          worker -> table.row(worker.name(), worker.node(), worker.state(), worker.ranks()));
      console.out().println();
      table.print(console.out());
    }
  }

  private void printTimeline(Timeline timeline) {
    if (timeline.turns().isEmpty()) {
      return;
    }
    Table table = new Table("TIME", "EVENT", "MESSAGE");
    for (int i = 0; i < timeline.turns().size(); i++) {
      if (i == Timeline.FIRST_TURNS && timeline.omitted() > 0) {
        table.row("...", "...", timeline.omitted() + " events are not kept");
      }
      Timeline.Turn turn = timeline.turns().get(i);
      table.row(
          time(turn.time()),
          new Table.Cell(turn.warning() ? Colour.WARNING : Colour.PLAIN, turn.reason()),
          turn.message());
    }
    console.out().println();
    table.print(console.out());
  }

  private static String time(Instant time) {
    return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)
        .format(time.atZone(ZoneId.systemDefault()));
  }
}
