package dev.anole.e2e.support;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Someone who has the chart's user role in one namespace, and no other right. */
public final class User {
  private static final String NAME = "scientist";

  private User() {}

  /** Writes a kubeconfig into the folder. Its context names the namespace. */
  public static Path kubeconfig(Namespace namespace, Path folder) {
    namespace.apply(
        """
        apiVersion: v1
        kind: ServiceAccount
        metadata: {name: %1$s}
        ---
        apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        metadata: {name: %1$s}
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "%2$s:anole:user"}
        subjects: [{kind: ServiceAccount, name: %1$s, namespace: %3$s}]
        """
            .formatted(NAME, Operator.NAMESPACE, namespace.name));
    try {
      JsonNode config =
          new ObjectMapper()
              .readTree(
                  namespace.kubectl("config", "view", "--minify", "--flatten", "--output=json"));
      ((ObjectNode) config.at("/contexts/0/context")).put("namespace", namespace.name);
      ((ObjectNode) config.at("/users/0"))
          .putObject("user")
          .put("token", namespace.kubectl("create", "token", NAME).strip());
      return Files.writeString(folder.resolve(namespace.name + ".conf"), config.toPrettyString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
