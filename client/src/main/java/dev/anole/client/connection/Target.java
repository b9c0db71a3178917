package dev.anole.client.connection;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Which cluster and namespace to use. What is null is chosen as kubectl would.
 *
 * @param interactive whether a login plug-in may use this process's standard input and error
 */
public record Target(
    @Nullable Path kubeconfig,
    @Nullable String context,
    @Nullable String namespace,
    boolean interactive) {}
