package dev.anole.cli;

import dev.anole.client.Problem;
import dev.anole.client.connection.Cluster;
import dev.anole.client.connection.Target;
import dev.anole.crds.formats.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose a cluster and a namespace, as kubectl has them. */
final class ClusterOptions {
  static final Set<String> NAMES = Set.of("--kubeconfig", "--context", "-n", "--namespace");

  private static final List<Cluster> OPEN = new CopyOnWriteArrayList<>();

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NAME",
      description = "The namespace (default: the context's).")
  private @Nullable String namespace;

  @Option(
      names = "--context",
      paramLabel = "NAME",
      description = "The kubeconfig's context (default: the current one).")
  private @Nullable String context;

  @Option(
      names = "--kubeconfig",
      paramLabel = "FILE",
      description = "Default: $KUBECONFIG, or ~/.kube/config.")
  private @Nullable Path kubeconfig;

  /** Closes every connection that the command has made. */
  static void disconnect() {
    OPEN.forEach(Cluster::close);
  }

  Cluster connect() {
    Cluster cluster =
        Cluster.connect(
            new Target(
                kubeconfig,
                context,
                namespace,
                Terminal.INPUT.isTerminal()
                    ? Target.Streams.ERRORS_AND_INPUT
                    : Target.Streams.ERRORS));
    OPEN.add(cluster);
    return cluster;
  }

  /**
   * Takes the namespace that a job file names. Returns whether that differs from {@code current}.
   */
  boolean adopt(String named, Cluster current) {
    if (namespace != null && !namespace.equals(named)) {
      throw Problem.badInput(
          "the file names the namespace " + named + ", and --namespace names " + namespace);
    }
    namespace = named;
    return !named.equals(current.namespace());
  }

  /** To mpirun, "-n 4" means four ranks. */
  boolean looksLikeRanks() {
    return namespace != null && namespace.matches("p?\\d+");
  }

  /** A command line to suggest, which reaches the same cluster. */
  String suggest(String command) {
    return "anole "
        + command
        + option("-n", namespace)
        + option("--context", context)
        + option("--kubeconfig", kubeconfig);
  }

  private static String option(String name, @Nullable Object value) {
    return value == null ? "" : " " + name + " " + Shell.quote(value.toString());
  }
}
