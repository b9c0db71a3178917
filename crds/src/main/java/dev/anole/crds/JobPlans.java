package dev.anole.crds;

import static java.util.Objects.requireNonNullElse;

import dev.anole.protocol.plan.Durations;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Limits;
import dev.anole.protocol.plan.Pool;
import dev.anole.protocol.plan.Recovery;
import dev.anole.protocol.plan.Warning;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns an MPIJob into the plan that the runtime follows. */
public final class JobPlans {
  private JobPlans() {}

  /**
   * Fills in every default.
   *
   * @throws IllegalArgumentException with a message for the user, if the job is not valid
   */
  public static JobPlan of(MpiJob job) {
    MpiJobSpec spec = job.getSpec();
    if (spec == null || job.decodingProblem().isPresent()) {
      throw new IllegalArgumentException(job.decodingProblem().orElse("spec is missing"));
    }
    Schedule.of(spec); // Not part of the plan, but as much a part of being valid.
    Container ranks = WorkerTemplate.of(spec).getSpec().getContainers().getFirst();
    int slots = requireNonNullElse(spec.slotsPerWorker(), 1);
    Pool pool =
        new Pool(
            Pool.DEFAULT_NAME,
            ranks.getCommand(),
            spec.workers(),
            slots,
            requireNonNullElse(spec.maxWorkers(), spec.workers()),
            requireNonNullElse(spec.spares(), 0),
            requestedCpus(ranks.getResources()).compareTo(BigDecimal.valueOf(slots)) < 0);
    Recovery recovery =
        spec.recovery() == null ? Recovery.DEFAULT : Recovery.valueOf(spec.recovery().name());
    return JobPlan.of(
        job.getMetadata().getName(),
        List.of(pool),
        spec.ranks(),
        recovery,
        limits(spec),
        Workflows.of(spec, ranks.getWorkingDir()));
  }

  private static Limits limits(MpiJobSpec spec) {
    return new Limits(
        duration("workerLease", spec.workerLease(), Limits.DEFAULT.workerLease()),
        duration("spawnTimeout", spec.spawnTimeout(), Limits.DEFAULT.spawnTimeout()),
        duration("recoveryTimeout", spec.recoveryTimeout(), Limits.DEFAULT.recoveryTimeout()),
        requireNonNullElse(spec.failureLimit(), Limits.DEFAULT.failureLimit()),
        requireNonNullElse(spec.restartOn(), List.of()),
        Optional.ofNullable(spec.warning()).map(JobPlans::warning));
  }

  private static Warning warning(WarningSpec given) {
    return new Warning(
        requireNonNullElse(given.signal(), Warning.DEFAULT.signal()),
        duration("warning.grace", given.grace(), Warning.DEFAULT.grace()));
  }

  private static Duration duration(String field, @Nullable String text, Duration otherwise) {
    return text == null ? otherwise : Durations.parse(field, text);
  }

  /** As in Kubernetes, a limit without a request is also the request. */
  private static BigDecimal requestedCpus(@Nullable ResourceRequirements resources) {
    Quantity cpus =
        resources == null
            ? null
            : resources.getRequests().getOrDefault("cpu", resources.getLimits().get("cpu"));
    try {
      return cpus == null ? BigDecimal.ZERO : cpus.getNumericalAmount();
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new IllegalArgumentException("resources: cpu is not a quantity: " + cpus, e);
    }
  }
}
