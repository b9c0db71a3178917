package dev.anole.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The cluster of e2e/cluster. Only in this one can tests reach the nodes and the API server. */
public final class LocalCluster {
  private static final String STATE = System.getenv("CLUSTER_STATE");

  private LocalCluster() {}

  /** Skips the test on any other cluster. */
  public static void assumeInUse() {
    assumeTrue(
        STATE != null && System.getenv("ANOLE_TEST_KUBECONFIG").startsWith(STATE),
        "this test needs the cluster of e2e/cluster");
  }

  /** A new folder that all nodes see at this path, and every user may write. */
  public static Path sharedFolder(String name) {
    assumeInUse();
    try {
      Path folder = Files.createDirectories(Path.of(STATE, "shared", name));
      return Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The folder behind a claim that is bound. */
  public static Path volumeOf(Namespace namespace, String claim) {
    assumeInUse();
    return Path.of(
        STATE,
        "volumes",
        namespace.kubectl("get", "pvc", claim, "--output=jsonpath={.spec.volumeName}"));
  }

  /** Runs a command of e2e/cluster, which must succeed. */
  public static void run(String... arguments) {
    Command.Result result = tryRun(arguments);
    assertThat(result.code()).as("%s: %s", List.of(arguments), result.output()).isZero();
  }

  /** Signals a pod's main container from outside. False if it is not running. */
  public static boolean signal(Pod pod, String signal, Reach reach) {
    return pod.getStatus().getContainerStatuses().stream()
        .map(container -> container.getContainerID())
        .filter(Objects::nonNull)
        .findFirst()
        .map(id -> id.replace("containerd://", ""))
        .map(
            id ->
                tryRun(
                    "node-exec",
                    numberOf(pod.getSpec().getNodeName()),
                    "ctr",
                    "tasks",
                    "kill",
                    "--all=" + (reach == Reach.ALL_PROCESSES),
                    "--signal",
                    signal,
                    id))
        .filter(result -> result.code() == 0)
        .isPresent();
  }

  public enum Reach {
    FIRST_PROCESS,
    ALL_PROCESSES
  }

  static String numberOf(String node) {
    return node.replace("node", "");
  }

  private static Command.Result tryRun(String... arguments) {
    assumeInUse();
    List<String> command = new ArrayList<>(List.of(Repository.path("e2e/cluster").toString()));
    command.addAll(List.of(arguments));
    return Command.run(new ProcessBuilder(command));
  }
}
