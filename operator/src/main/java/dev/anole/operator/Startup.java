package dev.anole.operator;

import dev.anole.operator.pods.Installation;
import dev.anole.protocol.link.Authority;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.io.IOException;

/** The last steps of the start. Quarkus answers the readiness probe only after them. */
@Singleton
final class Startup {
  /** The SDK's observer, which returns when the caches are full, runs at LIBRARY_AFTER + 123. */
  private static final int AFTER_THE_SDK = Interceptor.Priority.PLATFORM_AFTER;

  void start(
      @Observes @Priority(AFTER_THE_SDK) StartupEvent event,
      Desk desk,
      Authority authority,
      Installation installation,
      KubernetesClient client)
      throws IOException {
    desk.open(authority);
    new WarmUp(installation, authority, client).run();
  }
}
