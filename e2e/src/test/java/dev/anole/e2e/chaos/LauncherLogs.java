package dev.anole.e2e.chaos;

import dev.anole.e2e.support.Evidence;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Pause;
import dev.anole.e2e.support.Transcript;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps the logs of a namespace's launchers, which Kubernetes drops with their pods. */
final class LauncherLogs implements AutoCloseable {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(700);

  private final Namespace namespace;
  private final Map<String, Transcript> logs = new ConcurrentHashMap<>();
  private volatile boolean closed;

  LauncherLogs(Namespace namespace) {
    this.namespace = namespace;
    Thread.startVirtualThread(
        () -> {
          while (!closed) {
            followNewOnes();
            Pause.of(BETWEEN_LOOKS);
          }
        });
  }

  /** What the launchers of the jobs named so have said, with names and numbers blanked out. */
  List<String> reasonsForRestarts(String jobPrefix) {
    return logs.entrySet().stream()
        .filter(log -> log.getKey().startsWith(jobPrefix))
        .flatMap(log -> reasonsIn(log.getValue()).stream())
        .map(
            reason ->
                reason
                    .replaceAll("[\\w-]+-worker-\\d+( \\(node \\w+\\))?", "W")
                    .replaceAll("rank [\\d.]+", "rank R"))
        .toList();
  }

  /** Where the program gave up, its own words say more than the launcher's. */
  private static List<String> reasonsIn(Transcript log) {
    List<String> reasons = new ArrayList<>();
    String lastWords = "";
    for (var line : log.matches("(heal: .*)|anole: restarting all ranks[^:]*: (.*)")) {
      if (line.group(1) != null) {
        lastWords = " (" + line.group(1) + ")";
      } else {
        reasons.add(line.group(2) + lastWords);
        lastWords = "";
      }
    }
    return reasons;
  }

  void saveIn(Path folder) {
    logs.forEach(
        (pod, log) ->
            Evidence.write(
                folder, pod + ".followed.log", () -> String.join("\n", log.lines()) + "\n"));
  }

  @Override
  public void close() {
    closed = true;
  }

  private void followNewOnes() {
    try {
      var pods = Namespace.API.pods().inNamespace(namespace.name);
      for (Pod pod : pods.withLabel("mpi.anole.dev/role", "launcher").list().getItems()) {
        String name = pod.getMetadata().getName();
        Transcript known = logs.get(name);
        // A stream also ends when the API server or the node does.
        boolean wanted = known == null || (known.hasEnded() && !pod.isMarkedForDeletion());
        if (wanted && pod.getStatus().getPhase().equals("Running")) {
          logs.put(
              name, new Transcript(pods.withName(name).usingTimestamps().watchLog().getOutput()));
        }
      }
    } catch (KubernetesClientException apiServerOrNodeIsAway) {
      // The next look tries again.
    }
  }
}
