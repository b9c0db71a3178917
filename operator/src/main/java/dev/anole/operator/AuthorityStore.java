package dev.anole.operator;

import dev.anole.protocol.link.Authority;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * The certificate authority: made on the first start, and kept because running jobs' credentials
 * come from it.
 */
@Singleton
final class AuthorityStore {
  private static final String KEY = "authority";

  private final OperatorConfig config;
  private final KubernetesClient client;
  private @Nullable Authority authority;

  AuthorityStore(OperatorConfig config, KubernetesClient client) {
    this.config = config;
    this.client = client;
  }

  /**
   * The first call asks the API server. If two replicas both make one, the loser's call fails, and
   * its next succeeds.
   */
  synchronized Authority get() {
    if (authority == null) {
      authority = load();
    }
    return authority;
  }

  private Authority load() {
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
                      .addToStringData(KEY, Authority.create().secretText())
                      .build())
              .create();
    }
    try {
      byte[] text = Base64.getDecoder().decode(secret.getData().getOrDefault(KEY, ""));
      return Authority.parse(new String(text, StandardCharsets.US_ASCII));
    } catch (IllegalArgumentException e) {
      throw new IllegalStateException(
          "Secret " + config.authoritySecret() + " is damaged; delete it to get a new one", e);
    }
  }
}
