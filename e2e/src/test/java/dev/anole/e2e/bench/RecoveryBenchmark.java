package dev.anole.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Heat;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Transcript;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** From the force-deletion of a pod of heat until all its ranks have finished a step again. */
@Tag("bench")
class RecoveryBenchmark {
  @RegisterExtension static final Quiet QUIET = new Quiet();

  private static final String IMAGE = "anole-test/programs:dev";
  private static final String HEAT = "heat --steps 1000000 --size 128 --pace 10";
  private static final int WORKERS = 4;
  private static final int SLOTS = 2;
  private static final int RANKS = WORKERS * SLOTS;

  @Test
  void recovery() {
    Figures withSpare = new Figures();
    Figures withoutSpare = new Figures();
    Figures recreated = new Figures();
    Figures barePod = new Figures();
    for (int round = 0; round < Figures.ROUNDS; round++) {
      withSpare.add(QUIET.sample(in -> timeHealing(in, 1)));
      withoutSpare.add(QUIET.sample(in -> timeHealing(in, 0)));
      recreated.add(QUIET.sample(RecoveryBenchmark::timeRecreating));
      barePod.add(QUIET.sample(RecoveryBenchmark::timeBarePod));
    }
    recreated.print("recovery: recreating an mpirun-over-ssh job", "ms");
    withSpare.printSpeedUp("recovery: Anole with a spare", recreated);
    withoutSpare.printSpeedUp("recovery: Anole without a spare", recreated);
    barePod.printSpeedUp("recovery: one bare pod's start (limit)", recreated);
  }

  private static double timeHealing(Namespace namespace, int spares) {
    String spec =
        "%s, workers: %d, slotsPerWorker: %d, spares: %d, recovery: Spawn, command: ['%s']"
            .formatted(ClusterJob.PROGRAMS, WORKERS, SLOTS, spares, HEAT.replace(" ", "', '"));
    Transcript log = namespace.submit("job", spec).follow();
    letSettle(log);
    Instant kill = Instant.now();
    namespace.forceDelete("job-worker-1");
    return Figures.millisToLast(kill, log, Heat.computing(1), RANKS);
  }

  /** The kindest case: no time to notice the loss, and no waiting for the old pods to go. */
  private static double timeRecreating(Namespace namespace) {
    namespace.apply(Baselines.overSsh(namespace, "old", IMAGE, WORKERS, SLOTS, HEAT));
    letSettle(namespace.follow("old-launcher"));
    var again =
        Namespace.API
            .load(
                new ByteArrayInputStream(
                    Baselines.overSsh(namespace, "new", IMAGE, WORKERS, SLOTS, HEAT)
                        .getBytes(UTF_8)))
            .inNamespace(namespace.name);
    Instant kill = Instant.now();
    Namespace.API
        .pods()
        .inNamespace(namespace.name)
        .withLabel("job", "old")
        .withGracePeriod(0)
        .delete();
    again.create();
    return Figures.millisToLast(kill, namespace.follow("new-launcher"), Heat.computing(0), RANKS);
  }

  private static double timeBarePod(Namespace namespace) {
    String manifest =
        Baselines.pods(namespace, "bare", IMAGE, List.of("bare"), "echo up; exec sleep 600");
    var pod =
        Namespace.API
            .load(new ByteArrayInputStream(manifest.getBytes(UTF_8)))
            .inNamespace(namespace.name);
    Instant start = Instant.now();
    pod.create();
    return Figures.millisToLast(start, namespace.follow("bare"), "up", 1);
  }

  /** By step 500 the pods' starts are long over, a spare's too. */
  private static void letSettle(Transcript log) {
    log.awaitMatch("heat: step 500 ");
  }
}
