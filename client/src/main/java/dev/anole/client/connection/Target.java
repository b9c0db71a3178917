package dev.anole.client.connection;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Which cluster and namespace to use. What is null is chosen as kubectl would.
 *
 * @param streams what a login plug-in may use of this process's own
 */
public record Target(
    @Nullable Path kubeconfig,
    @Nullable String context,
    @Nullable String namespace,
    Streams streams) {
  /** Without standard error, a plug-in's last words go into the {@code Problem}. */
  public enum Streams {
    NONE,
    ERRORS,
    ERRORS_AND_INPUT
  }
}
