package dev.anole.operator.pods;

import dev.anole.crds.JobLabels;
import dev.anole.crds.MpiJob;
import dev.anole.crds.WorkerTemplate;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.LabelSelectorBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeer;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPort;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicySpecBuilder;
import java.util.Map;
import java.util.Optional;

/** Lets a job's pods reach one another on any port, as MPI needs, and the operator's front desk. */
public record NetworkPolicies(
    Scope scope, String operatorNamespace, Map<String, String> operatorLabels, int deskPort) {

  /** The directions that a job's policy governs, and so closes to all else. */
  public enum Scope {
    NONE,
    INGRESS,
    BOTH
  }

  public Optional<NetworkPolicy> forJob(MpiJob job) {
    if (scope == Scope.NONE) {
      return Optional.empty();
    }
    LabelSelector ownPods = selector(Map.of(JobLabels.JOB, job.getMetadata().getName()));
    NetworkPolicyPeer peers = new NetworkPolicyPeer(null, null, ownPods);
    NetworkPolicySpecBuilder spec =
        new NetworkPolicySpecBuilder()
            .withPodSelector(ownPods)
            .addToPolicyTypes("Ingress")
            .addNewIngress()
            .withFrom(peers)
            .endIngress();
    if (Boolean.TRUE.equals(WorkerTemplate.of(job.getSpec()).getSpec().getHostNetwork())) {
      // No selector matches such workers. The policy then governs only the launcher and the store,
      // which check their peers themselves.
      spec.addNewIngress().endIngress();
    }
    if (scope == Scope.BOTH) {
      NetworkPolicyPeer operator =
          new NetworkPolicyPeer(
              null,
              selector(Map.of("kubernetes.io/metadata.name", operatorNamespace)),
              selector(operatorLabels));
      spec.addToPolicyTypes("Egress");
      spec.addNewEgress().withTo(peers).endEgress();
      spec.addNewEgress()
          .withTo(operator)
          .withPorts(new NetworkPolicyPort(null, new IntOrString(deskPort), "TCP"))
          .endEgress();
    }
    return Optional.of(
        new NetworkPolicyBuilder()
            .withMetadata(JobObjects.metadata(job, JobObjects.uniqueName(job)))
            .withSpec(spec.build())
            .build());
  }

  private static LabelSelector selector(Map<String, String> labels) {
    return new LabelSelectorBuilder().withMatchLabels(labels).build();
  }
}
