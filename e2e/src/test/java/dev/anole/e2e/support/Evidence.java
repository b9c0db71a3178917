package dev.anole.e2e.support;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Supplier;

/** Saves under build/evidence what it takes to find out why a test on the cluster has failed. */
public final class Evidence {
  private static final int MOST_LOG_LINES = 3000;

  private Evidence() {}

  /** Of all jobs in the namespace. Returns the folder. */
  public static Path save(Namespace namespace, String title) {
    Path folder = Repository.path("build/evidence").resolve(title.replaceAll("[^\\w.-]+", "-"));
    write(
        folder, "jobs.yaml", () -> namespace.tryKubectl("", "get", "mj", "--output=yaml").output());
    write(
        folder,
        "pods.yaml",
        () -> namespace.tryKubectl("", "get", "pods", "--output=yaml").output());
    write(
        folder,
        "pods.txt",
        () ->
            namespace
                .tryKubectl("", "get", "pods,nodes", "--all-namespaces", "--output=wide")
                .output());
    write(
        folder,
        "events.txt",
        () ->
            namespace
                .tryKubectl(
                    "",
                    "get",
                    "events",
                    "--sort-by=.metadata.creationTimestamp",
                    "--no-headers",
                    "--output=custom-columns=:.metadata.creationTimestamp,:.involvedObject.name,:.reason,:.message")
                .output());
    for (Pod pod : namespace.pods()) {
      write(folder, pod.getMetadata().getName() + ".log", () -> log(pod, false));
    }
    for (Pod pod : Operator.replicas()) {
      write(folder, pod.getMetadata().getName() + ".log", () -> log(pod, false));
      if (pod.getStatus().getContainerStatuses().stream()
          .anyMatch(container -> container.getRestartCount() > 0)) {
        write(folder, pod.getMetadata().getName() + ".previous.log", () -> log(pod, true));
      }
    }
    return folder;
  }

  private static String log(Pod pod, boolean previous) {
    var log = Namespace.API.pods().resource(pod).usingTimestamps();
    return (previous ? log.terminated() : log).tailingLines(MOST_LOG_LINES).getLog();
  }

  public static void write(Path folder, String file, Supplier<String> source) {
    String text;
    try {
      text = Objects.toString(source.get(), "");
    } catch (KubernetesClientException e) {
      text = "not available: " + e.getMessage();
    }
    try {
      Files.writeString(Files.createDirectories(folder).resolve(file), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
