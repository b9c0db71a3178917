package dev.anole.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.anole.e2e.bench.HeatJob.Policy;
import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Figures;
import dev.anole.e2e.support.Heat;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Transcript;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.dsl.ListVisitFromServerGetDeleteRecreateWaitApplicable;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** From the force-deletion of a pod of heat until all its ranks have finished a step again. */
@Tag("bench")
class RecoveryBenchmark {
  @RegisterExtension static final Quiet QUIET = new Quiet();

  private static final String IMAGE = "anole-test/programs:dev";
  private static final int WORKERS = 4;
  private static final int SLOTS = 2;

  @Test
  void recovery() {
    Figures healedWithSpare = new Figures();
    Figures healed = new Figures();
    Figures restartedWithSpare = new Figures();
    Figures recreatedOverSsh = new Figures();
    Figures recreated = new Figures();
    Figures barePod = new Figures();
    for (int round = 0; round < Figures.ROUNDS; round++) {
      healedWithSpare.add(QUIET.sample(in -> timeRecovery(in, Policy.SPAWN, 1)));
      healed.add(QUIET.sample(in -> timeRecovery(in, Policy.SPAWN, 0)));
      restartedWithSpare.add(QUIET.sample(in -> timeRecovery(in, Policy.RESTART, 1)));
      recreatedOverSsh.add(
          QUIET.sample(
              in ->
                  timeRecreating(
                      in,
                      job -> Baselines.overSsh(in, job, IMAGE, WORKERS, SLOTS, HeatJob.COMMAND))));
      recreated.add(
          QUIET.sample(
              in ->
                  timeRecreating(
                      in,
                      job ->
                          ClusterJob.manifest(
                              job, new HeatJob(Policy.RESTART, WORKERS, SLOTS, 0).spec()))));
      barePod.add(QUIET.sample(RecoveryBenchmark::timeBarePod));
    }
    recreatedOverSsh.print("recovery: recreating an mpirun-over-ssh job", "ms");
    healedWithSpare.printSpeedUp("recovery: Spawn with a spare", recreatedOverSsh);
    healed.printSpeedUp("recovery: Spawn without a spare", recreatedOverSsh);
    restartedWithSpare.printSpeedUp("recovery: Restart with a spare", recreatedOverSsh);
    barePod.printSpeedUp("recovery: one bare pod's start (limit)", recreatedOverSsh);
    recreated.print("recovery: recreating an Anole job", "ms");
    restartedWithSpare.printSpeedUp("recovery: Restart with a spare, against that", recreated);
  }

  private static double timeRecovery(Namespace namespace, Policy policy, int spares) {
    HeatJob heat = new HeatJob(policy, WORKERS, SLOTS, spares);
    Transcript log = HeatJob.letSettle(namespace.submit("job", heat.spec()).follow());
    Instant kill = Instant.now();
    namespace.forceDelete("job-worker-1");
    return heat.millisToRecover(kill, log);
  }

  /** The kindest case: no time to notice the loss, and no waiting for the old pods to go. */
  private static double timeRecreating(Namespace namespace, UnaryOperator<String> manifestOfJob) {
    namespace.apply(manifestOfJob.apply("old"));
    HeatJob.letSettle(namespace.follow("old-launcher"));
    var again = parse(namespace, manifestOfJob.apply("new"));
    var oldJob = new ClusterJob(namespace, "old");
    Instant kill = Instant.now();
    oldJob.delete(); // If there is one, the operator would replace its pods.
    Namespace.API.pods().inNamespace(namespace.name).withGracePeriod(0).delete();
    again.create();
    return Figures.millisToLast(
        kill, namespace.follow("new-launcher"), Heat.computing(0), WORKERS * SLOTS);
  }

  private static double timeBarePod(Namespace namespace) {
    var pod =
        parse(
            namespace,
            Baselines.pods(namespace, "bare", IMAGE, List.of("bare"), "echo up; exec sleep 600"));
    Instant start = Instant.now();
    pod.create();
    return Figures.millisToLast(start, namespace.follow("bare"), "up", 1);
  }

  private static ListVisitFromServerGetDeleteRecreateWaitApplicable<HasMetadata> parse(
      Namespace namespace, String manifest) {
    return Namespace.API
        .load(new ByteArrayInputStream(manifest.getBytes(UTF_8)))
        .inNamespace(namespace.name);
  }
}
