package dev.anole.operator;

import static java.util.stream.Collectors.toMap;

import dev.anole.crds.MpiJob;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.NamespacedKubernetesClient;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import jakarta.inject.Singleton;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * What the operator's replicas share: a Lease, and a label by which their Service finds the leader.
 */
@Singleton
final class Replicas implements Election.Store {
  private static final String LEADER = MpiJob.GROUP + "/leader";

  /** Leaves time for another try within a leader's certainty. */
  private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(4);

  private final OperatorConfig config;
  private final KubernetesClient client;

  Replicas(OperatorConfig config, KubernetesClient shared) {
    this.config = config;
    client =
        shared
            .newClient(
                new RequestConfigBuilder(shared.getConfiguration().getRequestConfig())
                    .withRequestTimeout((int) REQUEST_TIMEOUT.toMillis())
                    .withRequestRetryBackoffLimit(0)
                    .build())
            .adapt(NamespacedKubernetesClient.class)
            .inNamespace(config.namespace());
  }

  static Map<String, String> labels(OperatorConfig config) {
    return config.podLabels().stream()
        .map(label -> label.split("=", 2))
        .collect(toMap(pair -> pair[0], pair -> pair[1]));
  }

  @Override
  public Optional<Lease> read() {
    return Optional.ofNullable(client.leases().withName(config.lease()).get());
  }

  @Override
  public Optional<Lease> write(Lease lease) {
    var resource = client.leases().resource(lease);
    try {
      return Optional.of(
          lease.getMetadata().getResourceVersion() == null ? resource.create() : resource.update());
    } catch (KubernetesClientException e) {
      if (e.getCode() == HttpURLConnection.HTTP_CONFLICT) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** Takes the label from the others too: on a dead node, a pod stays an endpoint for minutes. */
  void routeJobsHere() {
    for (Pod pod : client.pods().withLabels(labels(config)).list().getItems()) {
      boolean self = pod.getMetadata().getName().equals(config.pod());
      if (self != pod.getMetadata().getLabels().containsKey(LEADER)) {
        client
            .resource(pod)
            .patch(
                PatchContext.of(PatchType.JSON_MERGE),
                "{\"metadata\": {\"labels\": {\"%s\": %s}}}"
                    .formatted(LEADER, self ? "\"true\"" : "null"));
      }
    }
  }
}
