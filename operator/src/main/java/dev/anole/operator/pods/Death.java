package dev.anole.operator.pods;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.anole.protocol.door.LogIndex;
import dev.anole.protocol.manager.FromManager.Fate;
import dev.anole.protocol.manager.RuntimeLayout;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a pod's coordinator or agent went.
 *
 * @param cause completes "NAME was lost: ..."
 */
public record Death(Fate fate, String cause) {
  public static final Death DELETED = new Death(Fate.WITHDRAWN, "its pod was deleted");

  private static final String OUT_OF_MEMORY = "OOMKilled";
  private static final int LONGEST_QUOTE = 500;

  static Optional<Death> of(ObservedPod pod) {
    Optional<ContainerStateTerminated> exit = pod.exit();
    Optional<PodCondition> disruption = pod.condition("DisruptionTarget", "True");
    PodStatus status = pod.status();
    // The reason is also given when only a rank was killed, and the agent lived to report it.
    if (exit.filter(state -> OUT_OF_MEMORY.equals(state.getReason()) && state.getExitCode() != 0)
        .isPresent()) {
      return Optional.of(new Death(Fate.OUT_OF_MEMORY, "it ran out of memory (OOMKilled)"));
    }
    // The control plane also marks the pods of an unreachable node as failed; they may well run on.
    if (pod.terminating()) {
      return Optional.of(
          disruption
              .map(why -> disrupted(Fate.WITHDRAWN, why.getReason(), why.getMessage()))
              .orElse(DELETED));
    }
    boolean failed = "Failed".equals(status.getPhase());
    if (failed && status.getReason() != null) {
      return Optional.of(disrupted(Fate.TERMINATED, status.getReason(), status.getMessage()));
    }
    if ((failed || exit.isPresent()) && disruption.isPresent()) {
      return disruption.map(
          why ->
              disrupted(
                  exit.isPresent() ? Fate.TERMINATED : Fate.WITHDRAWN,
                  why.getReason(),
                  why.getMessage()));
    }
    return failedInitContainer(pod)
        .or(() -> exit.map(Death::exited))
        .or(
            () ->
                failed
                    ? Optional.of(new Death(Fate.TERMINATED, "its pod failed"))
                    : Optional.empty());
  }

  private static Death disrupted(Fate fate, String reason, @Nullable String message) {
    return new Death(fate, "Kubernetes ended its pod (" + reason + ")" + quote(message));
  }

  private static Optional<Death> failedInitContainer(ObservedPod pod) {
    for (ContainerStatus container : pod.status().getInitContainerStatuses()) {
      ContainerStateTerminated exit = ObservedPod.stateOf(container).getTerminated();
      if (exit != null && exit.getExitCode() != 0 && !isSidecar(pod, container.getName())) {
        return Optional.of(
            wasLostByItsNode(exit)
                ? exited(exit)
                : new Death(
                    Fate.EXITED,
                    "its init container %s ended with code %d (%s)%s"
                        .formatted(
                            container.getName(),
                            exit.getExitCode(),
                            exit.getReason(),
                            quote(exit.getMessage()))));
      }
    }
    return Optional.empty();
  }

  /** The kubelet restarts a sidecar, and stops it when the pod's work is done. */
  private static boolean isSidecar(ObservedPod pod, String name) {
    return pod.pod().getSpec().getInitContainers().stream()
        .anyMatch(
            container ->
                name.equals(container.getName()) && "Always".equals(container.getRestartPolicy()));
  }

  private static boolean wasLostByItsNode(ContainerStateTerminated exit) {
    return "Unknown".equals(exit.getReason()) || "ContainerStatusUnknown".equals(exit.getReason());
  }

  private static Death exited(ContainerStateTerminated exit) {
    if (wasLostByItsNode(exit)) {
      return new Death(Fate.TERMINATED, "its node lost the container, as it does in a reboot");
    }
    // A launcher leaves the index of its log here, after whatever the container runtime had to say.
    String message =
        Stream.of(requireNonNullElse(exit.getMessage(), "").split(": ", -1))
            .filter(part -> !LogIndex.isIndex(part))
            .collect(joining(": "));
    return new Death(
        Fate.EXITED,
        startProblem(message).orElse("its container ended with code " + exit.getExitCode())
            + quote(message));
  }

  /** Translates what container runtimes and dynamic loaders say when the JVM cannot be started. */
  private static Optional<String> startProblem(String message) {
    String root = RuntimeLayout.IN_IMAGE.root();
    if (!message.contains(root)) {
      return Optional.empty();
    }
    if (message.contains("stat " + root) || message.contains("executable file `" + root)) {
      return Optional.of(
          "its image does not have Anole's runtime in "
              + root
              + "; build it on anole/mpi-launcher, or set runtime: Injected");
    }
    if (message.contains("exec format error")) {
      return Optional.of(
          "its node's processor is not of the kind that Anole's runtime was built for");
    }
    if (message.contains("GLIBC_") && message.contains("not found")) {
      return Optional.of(
          "the glibc in its image is too old for Anole's runtime; use a newer base image");
    }
    boolean noLoader =
        message.contains("/bin/java") && message.contains("o such file or directory");
    if (noLoader
        || message.contains("Error relocating")
        || message.contains("loading shared librar")) {
      return Optional.of(
          "its image has no usable glibc, which Anole's runtime needs; use a base image such as Debian or Ubuntu, not Alpine, BusyBox or scratch");
    }
    return Optional.empty();
  }

  /** The end of a message, on one line: that is where a log has its error. */
  private static String quote(@Nullable String message) {
    String line = requireNonNullElse(message, "").strip().replaceAll("\\s+", " ");
    if (line.isEmpty()) {
      return "";
    }
    return ": "
        + (line.length() > LONGEST_QUOTE
            ? "..." + line.substring(line.length() - LONGEST_QUOTE)
            : line);
  }
}
