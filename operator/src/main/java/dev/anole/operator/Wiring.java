package dev.anole.operator;

import dev.anole.operator.pods.Installation;
import dev.anole.protocol.link.Authority;
import dev.anole.protocol.link.Endpoint;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.api.monitoring.Metrics;
import io.javaoperatorsdk.operator.monitoring.micrometer.MicrometerMetricsV2;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Set;

/** Makes the beans whose classes know nothing of the container. */
final class Wiring {
  private static final String AUTHORITY_KEY = "authority";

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

  /** Made on the first start and kept, because the credentials of running jobs come from it. */
  @Produces
  @Singleton
  Authority authority(OperatorConfig config, KubernetesClient client) {
    var secrets = client.secrets().inNamespace(config.namespace());
    Secret secret = secrets.withName(config.authoritySecret()).get();
    if (secret == null) {
      secret =
          secrets
              .resource(
                  new SecretBuilder()
                      .withNewMetadata()
                      .withName(config.authoritySecret())
                      .endMetadata()
                      .withImmutable(true)
                      .addToStringData(AUTHORITY_KEY, Authority.create().secretText())
                      .build())
              .create();
    }
    try {
      byte[] text = Base64.getDecoder().decode(secret.getData().getOrDefault(AUTHORITY_KEY, ""));
      return Authority.parse(new String(text, StandardCharsets.US_ASCII));
    } catch (IllegalArgumentException e) {
      throw new IllegalStateException(
          "Secret " + config.authoritySecret() + " is damaged; delete it to get a new one", e);
    }
  }

  /** Without this bean, the SDK's extension exports no reconciliation metrics. */
  @Produces
  @Singleton
  Metrics sdkMetrics(MeterRegistry registry) {
    return MicrometerMetricsV2.newBuilder(registry).build();
  }
}
