package dev.anole.e2e.local;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.BareJob;
import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Transcript;
import dev.anole.protocol.door.Door;
import dev.anole.protocol.door.LogEntry;
import dev.anole.protocol.files.Entry;
import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.files.Transfer;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.plan.Grant;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Limits;
import dev.anole.protocol.plan.Pool;
import dev.anole.protocol.plan.Recovery;
import dev.anole.protocol.plan.Workflow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;

/**
 * A job with an upload, both hooks, a script of three steps and output files, whose coordinator,
 * workers and store are killed at seeded moments. It may fail only for a loss at its very end.
 */
final class StrickenWorkflow implements AutoCloseable {
  private static final int WORKERS = 3;
  private static final int LARGE = 9 << 20;

  /** Lines that are added to $TRACE show what has really run, and how often. */
  private static final String PRE =
      """
      echo pre >>"$TRACE"
      sleep 0.3
      cksum <large.dat >prepared.txt
      """;

  private static final String SCRIPT =
      """
      echo script >>"$TRACE"
      mkdir results
      for step in 1 2 3; do
        echo $step >step.txt
        mpirun -np 3 sh -ec 'cksum <large.dat | cmp - prepared.txt; sleep 0.3
          echo "$OMPI_COMM_WORLD_RANK saw $(cat step.txt)"; exec misbehave not' >"step-$step.out"
        echo "step $step" >>"$TRACE"
        grep saw "step-$step.out" | sort >"results/$step"
        echo "finished step $step"
      done
      """;

  private static final String POST =
      """
      echo post >>"$TRACE"
      sleep 0.2
      echo "code $ANOLE_EXIT_CODE" >results/post
      """;

  private final Path scratch;
  private final Random random;
  private final BareJob job;
  private final Map<Integer, Command> agents = new TreeMap<>();
  private final List<String> story = new ArrayList<>();
  private Command coordinator;
  private Command store;
  private boolean lostWorker;

  StrickenWorkflow(Path scratch, long seed) throws IOException {
    this.scratch = scratch;
    random = new Random(seed * 0x9e3779b97f4a7c15L);
    Workflow workflow =
        new Workflow(
            List.of(),
            true,
            Optional.of(SCRIPT),
            Optional.of(PRE),
            Optional.of(POST),
            Optional.of(List.of("results")),
            true,
            false,
            Optional.empty());
    Limits usual = Limits.DEFAULT;
    Limits limits =
        new Limits(
            Duration.ofSeconds(4),
            usual.spawnTimeout(),
            usual.recoveryTimeout(),
            usual.failureLimit(),
            List.of(),
            Optional.empty());
    Pool pool =
        new Pool(Pool.DEFAULT_NAME, List.of(), WORKERS, 1, WORKERS, random.nextInt(2), true);
    job =
        new BareJob(
            JobPlan.of("job", List.of(pool), null, Recovery.RESTART, limits, workflow), scratch);
  }

  /** Returns the job's reason for ending. */
  String check(int faults) throws IOException, InterruptedException {
    store = job.startStore();
    coordinator = job.startCoordinator();
    upload();
    for (int fault = 0;
        fault < faults && !runFor(Duration.ofMillis(random.nextInt(2500)));
        fault++) {
      strike();
    }
    boolean ended = runFor(Transcript.PATIENCE);
    story.addAll(coordinator.output.lines());
    story.addAll(store.output.lines());
    agents.values().forEach(agent -> story.addAll(agent.output.lines()));
    assertThat(ended).as(this::toString).isTrue();
    assertThat(toString()).doesNotContain("internal error");
    Ledger.Outcome outcome = job.stored().ledger().outcome().orElseThrow();
    if (outcome.succeeded()) {
      checkRuns();
      checkOutput();
    } else {
      assertThat(lostWorker).as(this::toString).isTrue();
      assertThat(outcome.reason()).as(this::toString).isIn("OutputLost", "PostHookFailed");
    }
    return outcome.reason();
  }

  private void upload() throws IOException {
    byte[] content = new byte[LARGE];
    random.nextBytes(content);
    Path file = Files.write(scratch.resolve("large.dat"), content);
    Entry entry =
        Entry.of("large.dat", file, Files.readAttributes(file, BasicFileAttributes.class));
    job.door("store").upload(new Manifest(List.of(entry)), _ -> file, _ -> {});
  }

  /** Plays the resource manager. Returns whether the job has ended. */
  private boolean runFor(Duration time) throws InterruptedException {
    for (Instant end = Instant.now().plus(time);
        job.stored().ledger().outcome().isEmpty();
        Thread.sleep(20)) {
      if (Instant.now().isAfter(end)) {
        return false;
      }
      for (Grant grant : job.stored().workers()) {
        if (!agents.computeIfAbsent(grant.number(), this::startAgent).process.isAlive()) {
          job.tell(
              new FromManager.WorkerGone(
                  grant.number(), FromManager.Fate.TERMINATED, "it was killed"));
        }
      }
    }
    return true;
  }

  private Command startAgent(int number) {
    ProcessBuilder agent = job.agent(number);
    agent.environment().put("TRACE", scratch.resolve("trace").toString());
    return job.start(agent);
  }

  private void strike() {
    List<Command> living =
        agents.values().stream().filter(agent -> agent.process.isAlive()).toList();
    int kind = random.nextInt(6);
    if (kind < 3 || living.isEmpty()) {
      kill(coordinator, "the coordinator");
      coordinator = job.startCoordinator();
    } else if (kind == 3) {
      kill(store, "the store");
      store = job.startStore();
    } else {
      lostWorker = true;
      kill(living.get(random.nextInt(living.size())), "a worker");
    }
  }

  private void kill(Command victim, String who) {
    victim.process.toHandle().destroyForcibly();
    story.addAll(victim.finish().output().lines().toList());
    story.add("(killed " + who + ")");
  }

  private void checkRuns() throws IOException {
    List<String> trace = Files.readAllLines(scratch.resolve("trace"));
    String all = this + "\n" + trace;
    assertThat(trace.subList(trace.lastIndexOf("script"), trace.size()))
        .as(all)
        .containsExactly("script", "step 1", "step 2", "step 3", "post");
    assertThat(trace.lastIndexOf("pre")).as(all).isLessThan(trace.indexOf("script"));
    if (!lostWorker) {
      assertThat(trace).as(all).containsOnlyOnce("pre", "script");
    }
  }

  private void checkOutput() throws IOException {
    Door door = job.door("store");
    Map<String, String> files = new TreeMap<>();
    door.download(
        new Transfer.Receiver() {
          @Override
          public List<Entry> choose(Manifest offered) {
            return offered.entries();
          }

          @Override
          public Path scratch(Entry entry) {
            return scratch.resolve("download");
          }

          @Override
          public void arrived(Entry offered, Entry actual, Path file) throws IOException {
            files.put(actual.path(), Files.readString(file));
          }

          @Override
          public void finish(List<Entry> missing) {
            assertThat(missing).isEmpty();
          }
        },
        _ -> {});
    for (int step = 1; step <= 3; step++) {
      assertThat(files)
          .as(this::toString)
          .containsEntry("results/" + step, "0 saw %1$d\n1 saw %1$d\n2 saw %1$d\n".formatted(step));
    }
    assertThat(files).containsEntry("results/post", "code 0\n");
    StringBuilder log = new StringBuilder();
    door.readLog(
        LogEntry.Cursor.START,
        false,
        new Door.LogReader() {
          @Override
          public void read(LogEntry entry) {
            log.append(entry.text().text());
          }

          @Override
          public void caughtUp(boolean ended) {}
        });
    assertThat(log.toString()).as(this::toString).containsAnyOf("finished step 3", "missing");
  }

  @Override
  public String toString() {
    return String.join("\n", story)
        + "\n"
        + job.stored().ledger().timeline().turns().stream()
            .map(turn -> turn.time() + " " + turn.message())
            .collect(joining("\n"));
  }

  @Override
  public void close() {
    job.close();
  }
}
