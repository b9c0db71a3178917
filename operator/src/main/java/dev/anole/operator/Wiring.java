package dev.anole.operator;

import dev.anole.operator.decide.Admission;
import dev.anole.operator.pods.Installation;
import dev.anole.operator.pods.NetworkPolicies;
import dev.anole.operator.pods.StoreDefaults;
import dev.anole.protocol.link.Endpoint;
import io.javaoperatorsdk.operator.api.monitoring.Metrics;
import io.javaoperatorsdk.operator.monitoring.micrometer.MicrometerMetricsV2;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;

/** Makes the beans whose classes know nothing of the container. */
final class Wiring {

  @Produces
  @Singleton
  Installation installation(OperatorConfig config) {
    if (config.deskHost().startsWith("$(")) {
      // The kubelet tries again when it restarts this container.
      throw new IllegalStateException("the kubelet does not know the operator's Service yet");
    }
    return new Installation(
        config.namespace(),
        new Endpoint(config.deskHost(), config.deskPort()),
        config.runtimeImage(),
        config.runtimePullPolicy(),
        config.runtimePullSecrets().orElse(List.of()),
        config.imagesWithRuntime().orElse(Set.of()));
  }

  @Produces
  @Singleton
  Admission admission(OperatorConfig config) {
    return new Admission(
        config.namespace(),
        config.maxWorkers(),
        config.maxSpares(),
        config.serviceAccounts().orElse(Set.of()));
  }

  @Produces
  @Singleton
  NetworkPolicies networkPolicies(OperatorConfig config) {
    return new NetworkPolicies(
        config.networkPolicy(), config.namespace(), Replicas.labels(config), config.deskPort());
  }

  @Produces
  @Singleton
  StoreDefaults storeDefaults(OperatorConfig config) {
    return new StoreDefaults(config.storeClass(), config.storeSize());
  }

  /** Without this bean, the SDK's extension exports no reconciliation metrics. */
  @Produces
  @Singleton
  Metrics sdkMetrics(MeterRegistry registry) {
    return MicrometerMetricsV2.newBuilder(registry).build();
  }
}
