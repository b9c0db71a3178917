package dev.anole.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.protocol.door.Backtrace;
import dev.anole.protocol.door.Input;
import dev.anole.protocol.door.ToDoor;
import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Limits;
import dev.anole.protocol.plan.Pool;
import dev.anole.protocol.plan.Recovery;
import dev.anole.protocol.plan.Workflow;
import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.Errand;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Fact;
import dev.anole.runtime.message.Holdings;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.Stock;
import dev.anole.runtime.message.StoreWire;
import dev.anole.runtime.message.Tidings;
import dev.anole.runtime.model.App;
import dev.anole.runtime.model.ExitStatus;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.StepSpec;
import dev.anole.runtime.model.WorldId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hooks, scripts, the spreading of files and standard input, as the coordinator leads them. */
class CourseTest {
  private static final Optional<String> TEXT = Optional.of("text");
  private static final Optional<String> NONE = Optional.empty();
  private static final Endpoint STORE = new Endpoint("store", 1);

  private final Map<Integer, List<String>> bundles = new HashMap<>();
  private final Map<Integer, Chore.Fetch> fetched = new HashMap<>();
  private final Map<Integer, Errand.State> errands = new HashMap<>();
  private final Map<Integer, Tidings.Saving> saving = new HashMap<>();
  private Stage job;

  private void start(int workers, Recovery recovery, Workflow workflow) {
    List<String> command = workflow.script().isPresent() ? List.of() : List.of("program");
    Pool pool = new Pool("pool", command, workers, 1, workers, 0, true);
    job =
        Stage.gathering(JobPlan.of("job", List.of(pool), null, recovery, Limits.DEFAULT, workflow));
    job.workers().forEach(this::join);
  }

  private static Workflow workflow(
      Optional<String> script, Optional<String> pre, Optional<String> post, boolean outputs) {
    return new Workflow(
        List.of(),
        false,
        script,
        pre,
        post,
        outputs ? Optional.of(List.of("**")) : Optional.empty(),
        true,
        false,
        Optional.empty());
  }

  private void join(int worker) {
    job.join(worker);
    if (!bundles.containsKey(worker)) {
      bundles.put(worker, new ArrayList<>());
      report(worker);
    }
  }

  private void report(int worker) {
    Optional<Chore.Fetch> last = Optional.ofNullable(fetched.get(worker));
    Holdings holdings =
        new Holdings(
            new Endpoint("worker", worker),
            List.copyOf(bundles.get(worker)),
            last.map(Chore.Fetch::id).orElse(0L),
            "");
    job.tell(
        worker,
        new Tidings.Situation(
            holdings,
            last.map(Chore.Fetch::stock),
            Optional.ofNullable(errands.get(worker)),
            saving.getOrDefault(worker, Tidings.Saving.NOTHING_OWED),
            ""));
  }

  private void storeHolds(String... names) {
    job.coordinator.fromStore(
        Optional.of(
            new StoreWire.FromStore.Status(
                new Holdings(STORE, List.of(names), 0, ""), Duration.ZERO)));
    job.settle();
  }

  /** Every worker finishes the fetch that it has been given. Returns who had one. */
  private List<Integer> fetchAll() {
    List<Integer> ordered =
        job.workers().stream()
            .filter(
                worker ->
                    !job.orders(worker, Chore.Fetch.class).isEmpty()
                        && !job.orders(worker, Chore.Fetch.class)
                            .getLast()
                            .equals(fetched.get(worker)))
            .toList();
    for (int worker : ordered) {
      fetched.put(worker, job.orders(worker, Chore.Fetch.class).getLast());
      bundles.get(worker).add(fetched.get(worker).stock().bundle());
      report(worker);
    }
    return ordered;
  }

  private List<Errand.Kind> runs(int worker) {
    return job.orders(worker, Chore.Run.class).stream()
        .map(Chore.Run::errand)
        .distinct()
        .map(Errand::kind)
        .toList();
  }

  private long errandOf(int worker) {
    return job.orders(worker, Chore.Run.class).getLast().errand().id();
  }

  private void exitErrand(int worker, int code) {
    errands.put(
        worker,
        new Errand.State(
            errandOf(worker), Optional.of(new ExitStatus(code, 0)), "", Optional.empty()));
    report(worker);
  }

  private void callStep(int number, int ranks, Errand.Source input) {
    StepSpec step =
        new StepSpec(
            List.of(new App(List.of("program"), List.of(), List.of(), "", ranks)), 0, false, false);
    errands.put(
        0,
        new Errand.State(
            errandOf(0),
            Optional.empty(),
            "",
            Optional.of(new Errand.Call(number, step, false, input, 0))));
    bundles.get(0).add(Stock.forStep(errandOf(0), number));
    report(0);
    fetchAll();
  }

  private List<WorldId> worlds(int worker) {
    return job.facts(worker, Fact.Launched.class).stream()
        .map(launched -> launched.world().id())
        .toList();
  }

  private void prepare() {
    storeHolds();
    fetchAll();
    bundles.get(0).add(Stock.preparedBy(errandOf(0)));
    exitErrand(0, 0);
    storeHolds(job.toStore.getLast().stock().bundle());
    fetchAll();
  }

  @Test
  void aReplacementGetsThePreparedFilesFromAPeerWithoutStoreOrHook() {
    start(2, Recovery.RESTART, workflow(NONE, TEXT, NONE, false));
    prepare();
    assertThat(worlds(1)).hasSize(1);
    job.coordinator.fromStore(Optional.empty());

    job.kill(0);
    join(2);

    assertThat(worlds(2)).as("no rank starts without its files").isEmpty();
    assertThat(job.orders(2, Chore.Fetch.class).getLast().sources())
        .containsExactly(
            new Chore.Source(new Endpoint("worker", 1), Stock.preparedBy(errandOf(0))));
    fetchAll();
    assertThat(worlds(2)).containsExactly(new WorldId(2, 1, 1));
    assertThat(runs(1)).isEmpty();
    assertThat(runs(2)).isEmpty();
  }

  @Test
  void aFailedPreHookEndsTheJobWithItsCode() {
    start(1, Recovery.RESTART, workflow(NONE, TEXT, TEXT, false));
    storeHolds();
    fetchAll();
    exitErrand(0, 2);

    assertThat(job.endReason()).contains("PreHookFailed");
    assertThat(job.exitCode).isEqualTo(2);
    assertThat(runs(0)).containsExactly(Errand.Kind.PRE);
  }

  @Test
  void anUploadSpreadsAsATree() {
    start(
        24,
        Recovery.RESTART,
        new Workflow(
            List.of(), true, NONE, NONE, NONE, Optional.empty(), true, false, Optional.empty()));
    storeHolds();
    assertThat(fetchAll()).isEmpty();
    storeHolds(Stock.INPUT);

    assertThat(fetchAll()).hasSize(4);
    assertThat(fetchAll()).hasSize(20);
    assertThat(worlds(23)).hasSize(1);
  }

  @Test
  void anUploadThatNeverComesFailsTheJob() {
    start(
        1,
        Recovery.RESTART,
        new Workflow(
            List.of(), true, NONE, NONE, NONE, Optional.empty(), true, false, Optional.empty()));
    job.coordinator.fromStore(
        Optional.of(
            new StoreWire.FromStore.Status(
                new Holdings(STORE, List.of(), 0, ""), Duration.ofMinutes(11))));
    job.coordinator.logStored();
    job.settle();

    assertThat(job.endReason()).contains("SandboxMissing");
  }

  @ParameterizedTest
  @CsvSource({"0, 0, 0", "0, 5, 5", "3, 0, 3", "3, 5, 3"})
  void thePostHookRunsOnceAcrossATakeoverAndHidesNoFailure(int program, int hook, int expected) {
    start(1, Recovery.RESTART, workflow(NONE, NONE, TEXT, false));
    fetchAll();
    job.exitRank(0, program);
    Chore.Run run = job.orders(0, Chore.Run.class).getLast();
    assertThat(run.exitCode()).isEqualTo(program);

    job.replaceCoordinator();
    join(0);
    assertThat(errandOf(0)).isEqualTo(run.errand().id());
    exitErrand(0, hook);

    assertThat(worlds(0)).isEmpty();
    assertThat(job.exitCode).isEqualTo(expected);
  }

  @Test
  void aLostWorkerRerunsOnlyTheCurrentStep() {
    start(2, Recovery.RESTART, workflow(TEXT, NONE, NONE, false));
    fetchAll();
    callStep(1, 2, Errand.Source.FILE);
    job.exitRank(0, 0);
    job.exitRank(1, 0);
    callStep(2, 2, Errand.Source.FILE);

    job.kill(1);
    join(2);
    fetchAll();

    assertThat(worlds(0))
        .containsExactly(new WorldId(1, 1, 1), new WorldId(1, 2, 1), new WorldId(2, 2, 1));
    assertThat(runs(0)).containsExactly(Errand.Kind.SCRIPT);
    assertThat(job.orders(0, Chore.StepEnded.class))
        .extracting(Chore.StepEnded::step)
        .containsExactly(1);
  }

  @ParameterizedTest
  @CsvSource({"0, FILE, 1", "1, PIPE, 0"})
  void theScriptRunsAgainInFreshFoldersIfItsWorkerOrItsStepsInputIsLost(
      int lost, Errand.Source input, int survivor) {
    start(2, Recovery.RESTART, workflow(TEXT, NONE, NONE, false));
    fetchAll();
    callStep(1, 2, input);
    long first = errandOf(0);

    job.kill(lost);
    join(2);
    fetchAll();

    assertThat(fetched.get(survivor).stock()).isEqualTo(new Stock(Stock.INPUT, 1));
    assertThat(errandOf(survivor)).isGreaterThan(first);
    assertThat(job.report.ledger().restarts()).isEqualTo(1);
    assertThat(job.report.ledger().failures()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"NOTHING_OWED, 0", "RESULTS_OWED, 1"})
  void finishedRanksRunAgainOnlyIfTheirFilesAreLost(Tidings.Saving state, int restarts) {
    start(2, Recovery.SPAWN, workflow(NONE, NONE, NONE, true));
    storeHolds();
    fetchAll();
    saving.put(1, state);
    report(1);
    job.exitRank(1, 0);

    job.kill(1);

    assertThat(job.orders(0, Order.StopRanks.class)).hasSize(restarts);
  }

  @Test
  void aSuspensionLetsThePostHookFinish() {
    start(1, Recovery.RESTART, workflow(NONE, NONE, TEXT, false));
    fetchAll();
    job.exitRank(0, 0);

    job.coordinator.fromManager(new FromManager.Suspend());
    job.settle();
    exitErrand(0, 0);

    assertThat(job.endReason()).contains("Completed");
  }

  @Test
  void aScriptThatMayNotRecoverDoesNotRunAgainWhenAllIsLost() {
    start(1, Recovery.NONE, workflow(TEXT, NONE, NONE, false));
    fetchAll();

    job.replaceCoordinator();
    job.gone(0, FromManager.Fate.TERMINATED);

    assertThat(job.endReason()).contains("LauncherLost");
  }

  @Test
  void aStepThatDoesNotFitFailsAloneAndSaysWhy() {
    start(2, Recovery.RESTART, workflow(TEXT, NONE, NONE, false));
    fetchAll();
    callStep(1, 3, Errand.Source.FILE);

    assertThat(job.orders(0, Chore.StepEnded.class))
        .singleElement()
        .satisfies(
            end -> assertThat(end.problem()).contains("3 ranks do not fit", "2 workers of 1 slot"));
    assertThat(job.endReason()).isEmpty();
  }

  @Test
  void successWaitsForTheStoreAndNeedsEveryWorkersFiles() {
    start(2, Recovery.RESTART, workflow(NONE, NONE, NONE, true));
    storeHolds();
    fetchAll();
    saving.put(0, Tidings.Saving.ALL_SAVED);
    saving.put(1, Tidings.Saving.RESULTS_OWED);
    report(0);
    report(1);
    job.exitRank(0, 0);
    job.exitRank(1, 0);
    assertThat(job.sealed).isTrue();
    assertThat(job.endReason()).isEmpty();

    job.coordinator.logStored();
    job.settle();

    assertThat(job.endReason()).contains("OutputLost");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRestartReadsItsInputAgainOrFails(boolean launcherLost) {
    start(
        2,
        Recovery.RESTART,
        new Workflow(
            List.of(), false, NONE, NONE, NONE, Optional.empty(), false, true, Optional.empty()));
    Input input = new Input(7, Bytes.of("42\n"), false, false);
    job.coordinator.fromVisitor(new ToDoor.Feed(input), _ -> {});
    job.settle();
    if (launcherLost) {
      job.replaceCoordinator();
      job.workers().forEach(job::join);
    }

    job.kill(1);
    job.join(2);

    if (launcherLost) {
      assertThat(job.endReason()).contains("InputLost");
    } else {
      assertThat(job.orders(0, Chore.Feed.class))
          .containsExactly(new Chore.Feed(1, input), new Chore.Feed(2, input));
    }
  }

  @Test
  void aStallIsJudgedAfterTheStacksAndOutputPutsItOff() {
    start(
        1,
        Recovery.RESTART,
        new Workflow(
            List.of(),
            false,
            NONE,
            NONE,
            NONE,
            Optional.empty(),
            false,
            false,
            Optional.of(Duration.ofSeconds(10))));
    job.pass(Duration.ofSeconds(8));
    job.tell(0, new Event.Output(1, new RankId(Stage.FIRST, 0), false, Bytes.of("alive\n")));
    job.coordinator.outputWritten(0, new Order.OutputWritten(false, 1));
    job.pass(Duration.ofSeconds(8));
    assertThat(job.orders(0, Chore.Inquire.class)).isEmpty();

    job.pass(Duration.ofSeconds(3));
    Tidings.Trace trace =
        new Tidings.Trace(
            new RankId(Stage.FIRST, 0),
            List.of(new Backtrace.Frame("main", "solver.c", 12, "solver")),
            "");
    job.tell(
        0,
        new Tidings.Answered(
            job.orders(0, Chore.Inquire.class).getLast().id(), List.of(trace), ""));

    assertThat(String.join("\n", job.log)).contains("solver.c:12");
    assertThat(job.exitCode).isEqualTo(Workflow.STALLED);
  }
}
