package dev.anole.e2e.bench;

import dev.anole.e2e.support.Namespace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Gives each sample a quiet cluster. Deleting a namespace keeps it busy, so that is done last. */
final class Quiet implements AfterAllCallback {
  private static final Duration SETTLE = Duration.ofSeconds(2);

  private final List<Namespace> used = new ArrayList<>();

  <T> T sample(Function<Namespace, T> measurement) {
    Namespace namespace = new Namespace("privileged");
    used.add(namespace);
    LockSupport.parkNanos(SETTLE.toNanos());
    try {
      return measurement.apply(namespace);
    } finally {
      namespace.empty();
    }
  }

  @Override
  public void afterAll(ExtensionContext context) {
    used.forEach(namespace -> Namespace.API.namespaces().withName(namespace.name).delete());
    Namespace.eventually()
        .until(
            () ->
                used.stream()
                    .allMatch(old -> Namespace.API.namespaces().withName(old.name).get() == null));
  }
}
