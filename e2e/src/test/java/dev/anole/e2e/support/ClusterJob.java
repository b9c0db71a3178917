package dev.anole.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** An MPIJob, seen as its user sees it. */
public record ClusterJob(Namespace namespace, String name) {
  public static final String EXAMPLES = "image: 'anole/examples:dev'";
  public static final String PROGRAMS = "image: 'anole-test/programs:dev', runtime: FromImage";

  /** An image that knows nothing of Anole, and runs as root. */
  public static final String FOREIGN = "image: 'anole-test/foreign:dev'";

  public static String manifest(String name, String spec) {
    return "apiVersion: mpi.anole.dev/v1\nkind: MPIJob\nmetadata: {name: %s}\nspec: {%s}\n"
        .formatted(name, spec);
  }

  public JsonNode status() {
    var job =
        Namespace.API
            .genericKubernetesResources("mpi.anole.dev/v1", "MPIJob")
            .inNamespace(namespace.name)
            .withName(name)
            .get();
    return new ObjectMapper().valueToTree(job.getAdditionalProperties()).path("status");
  }

  public JsonNode awaitStatus(Predicate<JsonNode> wanted) {
    return Namespace.eventually().pollInSameThread().until(this::status, wanted);
  }

  /** Waits for the job to end, and insists on how. */
  public JsonNode awaitEnd(String phase) {
    JsonNode status = awaitStatus(seen -> seen.has("exitCode"));
    assertThat(status.path("phase").asText()).as(status.toPrettyString()).isEqualTo(phase);
    return status;
  }

  public Transcript follow() {
    return namespace.follow(name + "-launcher");
  }

  /** The UIDs, by name, of the job's pods in this role. */
  public Map<String, String> pods(String role) {
    Map<String, String> labels = Map.of("mpi.anole.dev/job", name, "mpi.anole.dev/role", role);
    return Namespace.API
        .pods()
        .inNamespace(namespace.name)
        .withLabels(labels)
        .list()
        .getItems()
        .stream()
        .map(Pod::getMetadata)
        .collect(Collectors.toMap(pod -> pod.getName(), pod -> pod.getUid()));
  }

  /** Waits until a spare's agent has had ample time to join. */
  public void awaitSpare() {
    Namespace.eventually()
        .during(Duration.ofSeconds(1))
        .until(() -> pods("spare").keySet().stream().anyMatch(this::isRunning));
  }

  public List<String> eventReasons() {
    return Namespace.API
        .v1()
        .events()
        .inNamespace(namespace.name)
        .withField("involvedObject.name", name)
        .list()
        .getItems()
        .stream()
        .map(event -> event.getReason())
        .toList();
  }

  private boolean isRunning(String name) {
    Pod pod = Namespace.API.pods().inNamespace(namespace.name).withName(name).get();
    return pod != null && pod.getStatus().getPhase().equals("Running");
  }
}
