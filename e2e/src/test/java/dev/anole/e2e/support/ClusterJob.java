package dev.anole.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** An MPIJob, seen as its user sees it. */
public record ClusterJob(Namespace namespace, String name) {
  public static final String EXAMPLES = "image: 'anole/examples:dev'";
  public static final String PROGRAMS = "image: 'anole-test/programs:dev', runtime: FromImage";

  /** An image that knows nothing of Anole, and runs as root. */
  public static final String FOREIGN = "image: 'anole-test/foreign:dev'";

  private static final ResourceDefinitionContext KIND =
      new ResourceDefinitionContext.Builder()
          .withGroup("mpi.anole.dev")
          .withVersion("v1")
          .withKind("MPIJob")
          .withPlural("mpijobs")
          .withNamespaced(true)
          .build();

  public static String manifest(String name, String spec) {
    return "apiVersion: mpi.anole.dev/v1\nkind: MPIJob\nmetadata: {name: %s}\nspec: {%s}\n"
        .formatted(name, spec);
  }

  public JsonNode status() {
    var job = resource().get();
    return new ObjectMapper().valueToTree(job.getAdditionalProperties()).path("status");
  }

  /** Does not wait for its pods to go. */
  public void delete() {
    resource().delete();
  }

  public void setSuspended(boolean suspended) {
    resource()
        .patch(
            PatchContext.of(PatchType.JSON_MERGE),
            "{\"spec\": {\"suspend\": %s}}".formatted(suspended));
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

  public void awaitPhase(String phase) {
    awaitStatus(status -> status.path("phase").asText().equals(phase));
  }

  public void awaitMessage(String regex) {
    Pattern pattern = Pattern.compile(regex);
    awaitStatus(status -> pattern.matcher(status.path("message").asText()).find());
  }

  /** The job's pod of this name, without the job's own in front, as in "worker-1". */
  public Pod pod(String suffix) {
    return Namespace.eventually()
        .until(() -> namespace.pod(name + "-" + suffix), pod -> pod != null);
  }

  public List<Pod> podsInRole(String role) {
    Map<String, String> labels = Map.of("mpi.anole.dev/job", name, "mpi.anole.dev/role", role);
    return Namespace.API.pods().inNamespace(namespace.name).withLabels(labels).list().getItems();
  }

  /** The UIDs, by name, of the job's pods in this role. */
  public Map<String, String> pods(String role) {
    return podsInRole(role).stream()
        .map(Pod::getMetadata)
        .collect(Collectors.toMap(pod -> pod.getName(), pod -> pod.getUid()));
  }

  /** Waits until a spare's agent has had ample time to join. */
  public void awaitSpare() {
    Namespace.eventually()
        .during(Duration.ofSeconds(1))
        .until(() -> pods("spare").keySet().stream().anyMatch(this::isRunning));
  }

  public List<Event> events() {
    return Namespace.API
        .v1()
        .events()
        .inNamespace(namespace.name)
        .withField("involvedObject.name", name)
        .list()
        .getItems();
  }

  public List<String> eventReasons() {
    return events().stream().map(Event::getReason).toList();
  }

  public void awaitEvents(String... reasons) {
    Namespace.eventually().untilAsserted(() -> assertThat(eventReasons()).contains(reasons));
  }

  private Resource<GenericKubernetesResource> resource() {
    return Namespace.API
        .genericKubernetesResources(KIND)
        .inNamespace(namespace.name)
        .withName(name);
  }

  private boolean isRunning(String name) {
    Pod pod = namespace.pod(name);
    return pod != null && pod.getStatus().getPhase().equals("Running");
  }
}
