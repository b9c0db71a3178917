package dev.anole.eclipse.monitor;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.client.connection.Target;
import dev.anole.client.watch.Sight;
import dev.anole.client.watch.WatchedJob;
import dev.anole.crds.MpiJob;
import dev.anole.protocol.door.Layout;
import dev.anole.protocol.door.RankName;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rows, and what may be done to them, for jobs as the API server sends them. */
class RowsTest {
  private static final Target PLACE = new Target(null, "lab", "physics", Target.Streams.NONE);
  private static final String LOSS =
      "{worker: heat-worker-0, node: a, cause: its node went, missed: false, ranks: 2, time: '2027-01-01T10:00:09Z'}";
  private static final String TURNS =
      """
      timeline: {omitted: 0, turns: [
        {time: '2027-01-01T10:00:01Z', warning: false, reason: Started, message: m, seats: [{worker: 0, node: a, ranks: 0-1}]},
        {time: '2027-01-01T10:00:09Z', warning: true, reason: WorkerLost, message: m, seats: [{worker: 0, node: a, ranks: ''}]}]}
      """;

  private final Rows rows = new Rows(ZoneId.of("UTC"));

  private static <T> T read(String yaml, Class<T> kind) {
    return new KubernetesSerialization().unmarshal(yaml, kind);
  }

  private static MpiJob job(String name, String spec, String status) {
    return read(
        """
        metadata: {name: %1$s, uid: uid-%1$s, resourceVersion: '1', creationTimestamp: '2027-01-01T10:00:00Z'}
        spec: {image: i, command: [x], workers: 1, %2$s}
        status: {epoch: 1, conditions: [], provisioning: {pendingWorkers: []}, startTime: '2027-01-01T10:00:00Z',
          history: {attempt: 1, losses: [%3$s]}, %4$s}
        """
            .formatted(name, spec, LOSS, status),
        MpiJob.class);
  }

  private static WatchedJob alone(MpiJob job) {
    return new WatchedJob(job, List.of(), Optional.empty(), "");
  }

  private Row row(WatchedJob job) {
    return rows.of(new Sight.Seen(PLACE, List.of(job))).getFirst();
  }

  private Row healed() {
    Pod waiting =
        read(
            """
            metadata: {name: heat-worker-2, labels: {mpi.anole.dev/worker: '2'}}
            spec: {}
            status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: "no node\\nhas room"}]}
            """,
            Pod.class);
    Layout layout =
        new Layout(
            "running",
            List.of(
                new Layout.Worker(
                    "heat-worker-1",
                    "b",
                    "ready",
                    List.of(new RankName(1, 0, 0), new RankName(1, 1, 1)))));
    return row(
        new WatchedJob(
            job(
                "heat",
                "recovery: Spawn",
                "phase: Running, message: computing, replacements: 1, " + TURNS),
            List.of(waiting),
            Optional.of(layout),
            ""));
  }

  private static List<String> lines(Row row) {
    Stream<String> own = Stream.of(Stream.of(Column.values()).map(row::cell).collect(joining("|")));
    return Stream.concat(
            own,
            row.children().stream()
                .flatMap(child -> lines(child).stream())
                .map(line -> "  " + line))
        .toList();
  }

  private static List<JobCommand> commands(Row... selected) {
    return Stream.of(JobCommand.values())
        .filter(command -> command.appliesTo(List.of(selected)))
        .toList();
  }

  @Test
  void aJobShowsWhatWasLostWhatReplacedItAndWhatWaits() {
    assertThat(lines(healed()))
        .containsExactly(
            "heat|Running|2 nodes|01-01 10:00|computing; 1 worker replaced",
            "  worker 0|Lost|a||ranks 0-1; its node went",
            "  worker 1|Running|b||ranks 0-1",
            "    rank 0|Running|b||a replacement, rank 0 of spawn 1",
            "    rank 1|Running|b||a replacement, rank 1 of spawn 1",
            "  worker 2|Unschedulable|||no node has room");
  }

  @Test
  void aJobThatCannotBeDecodedSaysSoAndCanStillBeDeleted() {
    Row row =
        row(
            alone(
                read(
                    "metadata: {name: odd, uid: u, creationTimestamp: '2027-01-01T10:00:00Z'}\nspec: {workers: [1]}",
                    MpiJob.class)));
    assertThat(row.cell(Column.DETAILS)).contains("workers");
    assertThat(commands(row))
        .contains(JobCommand.DELETE)
        .doesNotContain(JobCommand.RESUBMIT, JobCommand.FETCH);
    assertThat(new RowProperties(row).getPropertyValue("Message").toString()).contains("workers");
  }

  @Test
  void anUnchangedJobKeepsItsRow() {
    WatchedJob job = alone(job("heat", "", "phase: Running, message: m"));
    assertThat(row(job)).isSameAs(row(job));
  }

  @Test
  void onlyALiveWorkerCanBeKilledAndDeleteNeedsTheJobItself() {
    Row job = healed();
    Row live = job.children().get(1);
    assertThat(commands(job))
        .doesNotContain(JobCommand.KILL, JobCommand.RESUME)
        .contains(JobCommand.DELETE, JobCommand.SUSPEND);
    assertThat(commands(live)).contains(JobCommand.KILL).doesNotContain(JobCommand.DELETE);
    assertThat(commands(live.children().get(0), live.children().get(1))).contains(JobCommand.KILL);
    assertThat(commands(job.children().get(0))).doesNotContain(JobCommand.KILL);
    assertThat(commands(job.children().get(2))).doesNotContain(JobCommand.KILL);
    assertThat(commands(live, job.children().get(0))).doesNotContain(JobCommand.KILL);
    assertThat(commands()).isEmpty();
  }

  @Test
  void steeringLeavesOutTheJobsThatItDoesNotSuit() {
    Row ended =
        row(
            alone(
                job("ended", "", "phase: Succeeded, message: m, reason: Completed, exitCode: 0")));
    Row suspended = row(alone(job("suspended", "suspend: true", "phase: Suspended, message: m")));
    assertThat(commands(ended, suspended))
        .containsExactly(JobCommand.RESUME, JobCommand.CANCEL, JobCommand.DELETE);
    assertThat(JobCommand.CANCEL.jobsOf(List.of(ended, suspended)))
        .containsExactly(suspended.job());
  }

  @Test
  void questionsNameTheJobTheClusterAndWhatIsAtStake() {
    Row worker = healed().children().get(1);
    assertThat(Questions.kill(worker.job(), worker.worker().orElseThrow()))
        .contains("heat-worker-1", "physics on lab", "ranks 0-1", "may spawn");
    Row unfetched =
        row(
            alone(
                job(
                    "sweep",
                    "output: {files: [a]}",
                    "phase: Succeeded, message: m, reason: Completed, exitCode: 0")));
    assertThat(Questions.delete(List.of(worker.job(), unfetched.job())))
        .contains("Not ended yet: heat.", "Output not fetched: sweep.");
  }

  @Test
  void everyWordOfAFilterMustOccurAndTheNewestComeFirst() {
    List<Row> all =
        rows.of(
            new Sight.Seen(
                PLACE,
                List.of(
                    alone(job("b-sweep", "", "phase: Running, message: m")),
                    alone(job("c-heat", "", "phase: Running, message: m")),
                    alone(job("a-sweep", "", "phase: Starting, message: m")))));
    Function<Arrangement, Stream<String>> names =
        arrangement -> arrangement.apply(all).stream().map(row -> row.cell(Column.NAME));
    assertThat(names.apply(Arrangement.NEWEST_FIRST))
        .containsExactly("a-sweep", "c-heat", "b-sweep");
    assertThat(names.apply(Arrangement.NEWEST_FIRST.filteredBy(" RUNNING  sweep")))
        .containsExactly("b-sweep");
    Arrangement byName = Arrangement.NEWEST_FIRST.sortedBy(Column.NAME);
    assertThat(names.apply(byName)).containsExactly("a-sweep", "b-sweep", "c-heat");
    assertThat(names.apply(byName.sortedBy(Column.NAME)))
        .containsExactly("c-heat", "b-sweep", "a-sweep");
  }
}
