package dev.anole.crds.formats;

import static java.util.Objects.requireNonNullElse;

import dev.anole.crds.Site;
import dev.anole.crds.WorkerTemplate;
import dev.anole.crds.formats.Sieve.Condition;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.NodeSelectorRequirement;
import io.fabric8.kubernetes.api.model.NodeSelectorTerm;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Toleration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Which nodes could hold a worker of a native job, by their state, taints, labels and size. The
 * scheduler also weighs what a {@link Site} does not tell, such as devices and other pods.
 */
public final class NodeFit {
  private final Place place;
  private final List<Condition<Site.Node>> conditions = new ArrayList<>();
  private final String image;

  public NodeFit(ReadJob job) {
    place = job.place();
    PodSpec pod = WorkerTemplate.of(job.job().getSpec()).getSpec();
    Container ranks = pod.getContainers().getFirst();
    image = ranks.getImage();
    add("the need for a ready and schedulable node", node -> node.ready() && node.schedulable());
    add("the tolerations: all have other taints", node -> tolerates(pod.getTolerations(), node));
    pod.getNodeSelector()
        .forEach(
            (key, value) ->
                add(
                    "nodeSelector " + key + "=" + value,
                    node -> value.equals(node.labels().get(key))));
    Optional.ofNullable(pod.getAffinity())
        .map(affinity -> affinity.getNodeAffinity())
        .map(affinity -> affinity.getRequiredDuringSchedulingIgnoredDuringExecution())
        .ifPresent(
            required ->
                add(
                    "the required nodeAffinity",
                    node ->
                        required.getNodeSelectorTerms().stream()
                            .anyMatch(term -> meets(node, term))));
    addRequest(ranks, "cpu", 1000, Site.Node::milliCpus);
    addRequest(ranks, "memory", 1, Site.Node::memoryBytes);
  }

  /** By name. */
  public List<Match> matches(Site site) {
    return new Sieve<>(conditions)
        .pass(site.nodes()).stream().map(node -> new Match(node, null, image, null)).toList();
  }

  /** Why there are no {@link #matches}. */
  public Diagnostic refusal(Site site) {
    return new Diagnostic(
        Diagnostic.Severity.ERROR,
        place,
        new Sieve<>(conditions).explain(site.nodes()).sentence(),
        null);
  }

  /** Whether a pod with these tolerations may be placed on the node. */
  public static boolean tolerates(List<Toleration> tolerations, Site.Node node) {
    return node.taints().stream()
        .filter(taint -> !taint.effect().equals("PreferNoSchedule"))
        .allMatch(taint -> tolerations.stream().anyMatch(each -> covers(each, taint)));
  }

  private static boolean covers(Toleration toleration, Site.Taint taint) {
    return isEmptyOr(toleration.getEffect(), taint.effect())
        && isEmptyOr(toleration.getKey(), taint.key())
        && ("Exists".equals(toleration.getOperator())
            || requireNonNullElse(toleration.getValue(), "").equals(taint.value()));
  }

  private static boolean isEmptyOr(@Nullable String given, String wanted) {
    return given == null || given.isEmpty() || given.equals(wanted);
  }

  private void add(String text, Predicate<Site.Node> test) {
    conditions.add(new Condition<>(text, place, test, nodes -> ""));
  }

  private void addRequest(Container ranks, String name, int scale, ToLongFunction<Site.Node> has) {
    Optional<Quantity> request =
        Optional.ofNullable(ranks.getResources())
            .map(given -> given.getRequests().getOrDefault(name, given.getLimits().get(name)));
    request.ifPresent(
        amount ->
            add(
                "the request of " + name + " " + amount,
                node ->
                    has.applyAsLong(node) >= amount.getNumericalAmount().doubleValue() * scale));
  }

  private static boolean meets(Site.Node node, NodeSelectorTerm term) {
    return !(term.getMatchExpressions().isEmpty() && term.getMatchFields().isEmpty())
        && term.getMatchExpressions().stream()
            .allMatch(each -> meets(node.labels().get(String.valueOf(each.getKey())), each))
        && term.getMatchFields().stream().allMatch(each -> meets(node.name(), each));
  }

  private static boolean meets(@Nullable String value, NodeSelectorRequirement requirement) {
    List<String> values = requirement.getValues();
    return switch (String.valueOf(requirement.getOperator())) {
      case "In" -> value != null && values.contains(value);
      case "NotIn" -> value == null || !values.contains(value);
      case "Exists" -> value != null;
      case "DoesNotExist" -> value == null;
      case "Gt" -> values.size() == 1 && number(value) > number(values.getFirst());
      case "Lt" -> values.size() == 1 && number(value) < number(values.getFirst());
      default -> false;
    };
  }

  private static double number(@Nullable String text) {
    return text != null && text.matches("-?[0-9]{1,18}") ? Double.parseDouble(text) : Double.NaN;
  }
}
