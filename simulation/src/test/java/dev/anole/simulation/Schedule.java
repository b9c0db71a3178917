package dev.anole.simulation;

import dev.anole.crds.JobPlans;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobSpec;
import dev.anole.crds.MpiJobStatus;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.runtime.message.ToAgent;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/** One job's whole life, as one seed decides it. */
final class Schedule {
  static final KubernetesSerialization JSON = new KubernetesSerialization();

  /** Kubernetes alone takes six minutes to give a node up, and faults may make it do so in turn. */
  private static final Duration LONGEST_JOB = Duration.ofHours(1);

  private static final Duration TIME_TO_CLEAN_UP = Duration.ofMinutes(15);

  final Clock clock;
  final Scenario scenario;
  final MpiJob job = new MpiJob();
  final JobPlan plan;
  final Kubernetes cluster;
  final Referee referee;
  final Faults faults;

  /** Stands between a coordinator and its agents, for a test to plant a bug in. */
  final UnaryOperator<ToAgent> tampering;

  SimulatedOperator operator;

  Schedule(long seed, boolean tracing, UnaryOperator<ToAgent> tampering) {
    this.tampering = tampering;
    clock = new Clock(seed, tracing);
    scenario = Scenario.draw(clock);
    clock.trace("seed " + seed, scenario);
    job.setMetadata(
        new ObjectMetaBuilder()
            .withName("job")
            .withNamespace("lab")
            .withUid("uid")
            .withGeneration(1L)
            .build());
    job.setSpec(JSON.unmarshal(scenario.spec(), MpiJobSpec.class));
    plan = JobPlans.of(job);
    cluster = new Kubernetes(this);
    referee = new Referee(this);
    faults = new Faults(this);
    operator = new SimulatedOperator(this);
  }

  /** Throws an {@link AssertionError} at the first broken promise. */
  MpiJobStatus run() {
    faults.begin();
    runUntil(this::hasEnded, LONGEST_JOB, "the job has not ended");
    referee.judgeEnd(job.getStatus());
    runUntil(
        cluster::isIdle, clock.elapsed().plus(TIME_TO_CLEAN_UP), "a pod or a process is left over");
    return job.getStatus();
  }

  boolean hasEnded() {
    return job.getStatus() != null && job.getStatus().ended();
  }

  void setSuspended(boolean suspended) {
    String spec = scenario.spec().replaceFirst("}$", ", \"suspend\": " + suspended + "}");
    job.setSpec(JSON.unmarshal(spec, MpiJobSpec.class));
    job.getMetadata().setGeneration(job.getMetadata().getGeneration() + 1);
    operator.lookSoon();
  }

  private void runUntil(BooleanSupplier done, Duration limit, String otherwise) {
    while (!done.getAsBoolean()) {
      Referee.require(clock.step() && clock.elapsed().compareTo(limit) < 0, otherwise);
    }
  }
}
