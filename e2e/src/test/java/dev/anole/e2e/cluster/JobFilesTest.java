package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** validate, convert, match and report, beside the real API server and scheduler. */
@Tag("cluster")
class JobFilesTest extends UserTest {
  private static final String HELLO = ClusterJob.EXAMPLES + ", workers: 2, ";

  @Test
  void validateAgreesWithTheApiServer() throws Exception {
    List<String> manifests = new ArrayList<>();
    """
    spares: 0x2, ranks: 2.0, suspend: yes, workingDir: null, deadline: 1h30m
    resources: {limits: &all {cpu: 500m, memory: 1e9}, requests: {<<: *all}}
    template: {spec: {containers: [{name: a, readinessProbe: {httpGet: {port: 80}}}]}}
    sandbox: {files: [{path: a, text: ''}, {path: b, base64: AA==}]}, store: {size: 1Gi}
    warning: {signal: TERM}, restartOn: [1, 255], after: [other]
    spare: 1
    spares: '1'
    spares: 1.5
    ranks: 3
    maxWorkers: 1
    recovery: spawn
    workingDir: 2027
    workingDir: no
    workerLease: 999ms
    spawnTimeout: 0s
    recoveryTimeout: 0s
    stallTimeout: 0s
    deadline: 1d
    warning: {grace: 0s}
    warning: {signal: term}
    restartOn: [null]
    after: [Other]
    script: date
    resources: {limits: {cpu: 0.5}}
    template: {spec: {containers: [{name: a, volumeMount: []}]}}
    template: {spec: {hostNetwork: 'true'}}
    sandbox: {upload: true, files: [{path: a, text: b}]}
    sandbox: {files: [{path: a, text: b, base64: AA==}]}
    sandbox: {files: [{path: '', text: b}]}
    store: {claimName: mine, size: 1Gi}
    """
        .lines()
        .forEach(
            fields ->
                manifests.add(ClusterJob.manifest("a", HELLO + "command: [hello], " + fields)));
    for (String spec :
        List.of(HELLO + "script: date", HELLO + "command: []", "workers: 1, command: [a]")) {
      manifests.add(ClusterJob.manifest("a", spec));
    }
    for (String metadata :
        List.of(
            "a.b",
            "A",
            "a".repeat(49),
            "a, labels: {a/b: c}",
            "a, labels: {a: b c}",
            "a, label: {}")) {
      manifests.add(ClusterJob.manifest(metadata, HELLO + "command: [hello]"));
    }
    String[] files = new String[manifests.size()];
    for (int i = 0; i < files.length; i++) {
      files[i] = desk.write(i + ".yaml", manifests.get(i)).toString();
    }

    JsonNode verdicts =
        new ObjectMapper().readTree(desk.run("validate -o json", files).expect(2).out());

    for (int i = 0; i < files.length; i++) {
      Command.Result server =
          namespace.tryKubectl(manifests.get(i), "create", "--dry-run=server", "--filename=-");
      JsonNode verdict = verdicts.get("files").get(i);
      assertThat(verdict.get("valid").asBoolean())
          .as("%s%s%s", manifests.get(i), server.output(), verdict)
          .isEqualTo(server.code() == 0);
    }
  }

  @Test
  void aDagRunsInOrderWhereItsRequirementsSayAndIsReported() throws Exception {
    desk.write("any.jdl", "Executable = \"/bin/true\"");
    String node =
        new ObjectMapper()
            .readTree(desk.succeed("match any.jdl -o json").out())
            .at("/matches/0/node")
            .asText();
    desk.take("grid");
    desk.write(
        "dag.jdl",
        """
        Type = "DAG";
        Nodes = [
          pinned = [ Executable = "/bin/true"; Requirements = other.NodeName == "%s" ];
          binary = [ JobType = "MPICH"; CpuNumber = 2; HostNumber = 2; InputSandbox = "hello.c";
                     Prologue = "/usr/bin/env"; PrologueArguments = "mpicc -o /anole/job/hello hello.c";
                     Executable = "/anole/job/hello" ] ];
        Dependencies = {{pinned, binary}};
        """
            .formatted(node));
    assertThat(desk.run("match dag.jdl --assume NodeName=other").expect(2).err())
        .contains("dag.jdl:3:", "nothing meets other.NodeName");

    namespace.apply(desk.succeed("convert --cluster dag.jdl").out());

    JsonNode binary = job("dag-binary").awaitEnd("Succeeded");
    JsonNode pinned = job("dag-pinned").status();
    assertThat(pinned.get("timeline").findValuesAsText("node")).containsOnly(node);
    assertThat(binary.get("startTime").asText())
        .isGreaterThanOrEqualTo(pinned.get("completionTime").asText());
    assertThat(Set.copyOf(binary.get("timeline").findValuesAsText("node"))).hasSize(2);
    assertThat(desk.succeed("logs dag-binary").out()).contains("rank 0 of 2", "rank 1 of 2");

    desk.succeed("report dag-binary -o page.html");
    assertThat(desk.folder.resolve("page.html"))
        .content()
        .contains("Succeeded", "worker 1", "rank 1");
    assertThat(desk.run("report dag-pinned -o page.html").expect(2).err()).contains("--force");
  }
}
