package dev.anole.operator.decide;

import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.crds.WorkerTemplate;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Pool;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What an installation lets a job ask for.
 *
 * @param ownNamespace the operator's
 * @param serviceAccounts names, each alone or as NAMESPACE/NAME; empty allows all
 */
public record Admission(
    String ownNamespace,
    OptionalInt maxWorkers,
    OptionalInt maxSpares,
    Set<String> serviceAccounts) {

  /** Why the job must fail. Tighter rules do not end a running job, unless its spec is changed. */
  public Optional<Outcome> refusal(MpiJob job, JobPlan plan) {
    if (job.getMetadata().getNamespace().equals(ownNamespace)) {
      return Optional.of(
          Decisions.failure(
              "NamespaceReserved",
              "jobs cannot run in the operator's namespace, where their pods could read its keys"));
    }
    MpiJobStatus status = job.getStatus();
    if (status != null
        && (Objects.equals(status.observedGeneration(), job.getMetadata().getGeneration())
            || Stop.cancellation(job).isPresent())) {
      return Optional.empty();
    }
    return over(
            maxWorkers,
            plan.pools().stream().mapToInt(Pool::maxWorkers).sum(),
            "workers (counting maxWorkers)")
        .or(() -> over(maxSpares, plan.pools().stream().mapToInt(Pool::spares).sum(), "spares"))
        .or(() -> wrongAccount(job))
        .map(problem -> Decisions.failure("NotAllowed", problem));
  }

  private static Optional<String> over(OptionalInt cap, int asked, String what) {
    return cap.isPresent() && asked > cap.getAsInt()
        ? Optional.of(
            "the job asks for %d %s, and this cluster's administrator allows %d"
                .formatted(asked, what, cap.getAsInt()))
        : Optional.empty();
  }

  /** Why no pod of the job may run under the service account that it names. */
  public Optional<String> wrongAccount(MpiJob job) {
    String account = serviceAccount(WorkerTemplate.of(job.getSpec()).getSpec());
    return serviceAccounts.isEmpty()
            || serviceAccounts.contains(account)
            || serviceAccounts.contains(job.getMetadata().getNamespace() + "/" + account)
        ? Optional.empty()
        : Optional.of(
            "this cluster's administrator does not allow jobs to use the service account "
                + account);
  }

  /** The API server still honours the field's old name. */
  private static String serviceAccount(PodSpec pod) {
    return Stream.of(pod.getServiceAccountName(), pod.getServiceAccount())
        .filter(name -> name != null && !name.isEmpty())
        .findFirst()
        .orElse("default");
  }
}
