package dev.anole.client.doctor;

import dev.anole.client.connection.Cluster;
import dev.anole.crds.MpiJob;
import io.fabric8.kubernetes.api.model.authorization.v1.SelfSubjectAccessReviewBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Asks the API server which rights of the chart's user role the user lacks. */
record Rights(List<String> lacking) {
  private static final Map<String, List<String>> NEEDED =
      new TreeMap<>(
          Map.of(
              "mpijobs", List.of("get", "list", "watch", "create", "patch", "delete"),
              "pods", List.of("get", "list", "watch"),
              "pods/log", List.of("get"),
              "pods/exec", List.of("get", "create"),
              "events", List.of("list"),
              "persistentvolumeclaims", List.of("get")));

  private static final List<String> FOR_PROBES =
      List.of(
          "get mpijobs",
          "list mpijobs",
          "create mpijobs",
          "delete mpijobs",
          "get pods",
          "get pods/log");

  static Rights of(Cluster cluster) {
    List<String> lacking = new ArrayList<>();
    NEEDED.forEach(
        (resource, verbs) ->
            verbs.stream()
                .filter(verb -> !may(cluster, verb, resource))
                .forEach(verb -> lacking.add(verb + " " + resource)));
    return new Rights(lacking);
  }

  boolean allowProbes() {
    return Collections.disjoint(lacking, FOR_PROBES);
  }

  Check check(String namespace) {
    return lacking.isEmpty()
        ? Check.ok(Check.RIGHTS, "you have all that anole needs in the namespace " + namespace)
        : Check.failed(
            Check.RIGHTS,
            "in the namespace " + namespace + " you may not: " + String.join(", ", lacking),
            "choose another namespace with -n, or have an administrator run: kubectl --namespace "
                + namespace
                + " create rolebinding anole-YOU --user YOU --clusterrole anole-system:anole:user");
  }

  private static boolean may(Cluster cluster, String verb, String resource) {
    String[] parts = resource.split("/", -1);
    var question =
        new SelfSubjectAccessReviewBuilder()
            .withNewSpec()
            .withNewResourceAttributes()
            .withNamespace(cluster.namespace())
            .withVerb(verb)
            .withGroup(resource.equals("mpijobs") ? MpiJob.GROUP : "")
            .withResource(parts[0])
            .withSubresource(parts.length > 1 ? parts[1] : null)
            .endResourceAttributes()
            .endSpec()
            .build();
    return cluster.call(
        api ->
            api.authorization()
                .v1()
                .selfSubjectAccessReview()
                .create(question)
                .getStatus()
                .getAllowed());
  }
}
