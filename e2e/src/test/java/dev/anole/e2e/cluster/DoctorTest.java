package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Repository;
import dev.anole.e2e.support.User;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code anole doctor}, for someone who has only the namespace role. */
class DoctorTest extends FaultTest {
  @TempDir Path folder;

  @Test
  @Tag("cluster")
  void aSoundClusterPassesAndIsLeftClean() throws IOException {
    try (Namespace restricted = new Namespace("restricted")) {
      Map<String, JsonNode> checks = doctor(User.kubeconfig(restricted, folder), 0);

      assertThat(checks.values())
          .hasSize(11)
          .allMatch(check -> verdict(check).matches("OK|WARNING"));
      assertThat(checks.get("transport").path("finding").asText()).startsWith("MPI chose");
      Namespace.eventually()
          .until(() -> restricted.kubectl("get", "mj,pods,pvc,secrets", "--output=name").isEmpty());
    }
  }

  @Test
  @Tag("cluster")
  void missingRightsAreListed() throws IOException {
    Map<String, JsonNode> checks =
        doctor(User.kubeconfig(namespace, folder), 1, "--namespace", "default");

    assertFailed(checks.get("rights"), "create mpijobs", "create rolebinding");
    assertThat(verdict(checks.get("installation"))).isEqualTo("OK");
    assertThat(verdict(checks.get("network"))).isEqualTo("SKIPPED");
  }

  @Test
  @Tag("thorough")
  void anImageThatCannotBePulledOrCannotCompileIsNamed() throws IOException {
    Path user = User.kubeconfig(namespace, folder);

    assertFailed(
        doctor(user, 1, "--image", "anole-test/absent:1").get("images"),
        "anole-test/absent:1",
        "pull secret");
    assertFailed(
        doctor(user, 1, "--image", "anole/mpi-launcher:dev").get("images"),
        "mpicc",
        "anole/toolchain");
  }

  @Test
  @Tag("thorough")
  void aQuotaThatLeavesNoRoomIsNamed() throws IOException {
    namespace.kubectl("create", "quota", "none", "--hard=persistentvolumeclaims=0,pods=1");
    namespace.kubectl("wait", "quota/none", "--for=jsonpath={.status.used}");

    Map<String, JsonNode> checks = doctor(User.kubeconfig(namespace, folder), 1, "--timeout", "5s");

    assertFailed(checks.get("storage"), "exceeded quota", "ResourceQuota");
    assertFailed(checks.get("pods"), "exceeded quota", "ResourceQuota");
  }

  private static void assertFailed(JsonNode check, String finding, String fix) {
    assertThat(verdict(check)).as(check.toString()).isEqualTo("FAILED");
    assertThat(check.path("finding").asText()).contains(finding);
    assertThat(check.path("fix").asText()).contains(fix);
  }

  private static String verdict(JsonNode check) {
    return check.path("verdict").asText();
  }

  private static Map<String, JsonNode> doctor(Path kubeconfig, int code, String... options)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Repository.path("dist/bin/anole").toString(),
                "doctor",
                "--kubeconfig",
                kubeconfig.toString(),
                "-o",
                "json"));
    command.addAll(List.of(options));
    Command.Result result = Command.run(new ProcessBuilder(command));
    assertThat(result.code()).as(result.output()).isEqualTo(code);
    Map<String, JsonNode> checks = new HashMap<>();
    new ObjectMapper()
        .readTree(result.output())
        .path("checks")
        .forEach(check -> checks.put(check.path("name").asText(), check));
    return checks;
  }
}
