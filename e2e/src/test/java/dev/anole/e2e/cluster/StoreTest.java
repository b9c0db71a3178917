package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Faults;
import dev.anole.e2e.support.LocalCluster;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Nodes;
import dev.anole.e2e.support.Placement;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A job's lasting store, with kubectl alone. */
class StoreTest extends FaultTest {
  private static final String WRITES =
      ClusterJob.EXAMPLES
          + ", workers: 1, output: {files: [result]}, command: [sh, -c, 'echo 42 >result; echo written; %s']";

  @Test
  @Tag("cluster")
  void aCancelledJobsOutputOutlastsItsTtlUntilItIsFetched() {
    LocalCluster.assumeInUse();
    try (Namespace restricted = new Namespace("restricted")) {
      ClusterJob job =
          restricted.submit(
              "job",
              WRITES.formatted("sleep 600")
                  + ", ttlAfterFinished: 0s, store: {storageClassName: root-owned}");
      job.follow().awaitMatch("written");

      restricted.kubectl(
          "patch", "mj", "job", "--type=merge", "--patch={\"spec\": {\"cancel\": true}}");

      JsonNode status = job.awaitEnd("Failed");
      assertThat(status.path("reason").asText()).isEqualTo("Cancelled");
      assertThat(status.path("exitCode").asInt()).isEqualTo(130);
      restricted.kubectl("wait", "mj/job", "--for=condition=Fetched=false");
      assertThat(
              restricted
                  .tryKubectl(
                      "",
                      "patch",
                      "mj",
                      "job",
                      "--type=merge",
                      "--patch={\"spec\": {\"cancel\": false}}")
                  .output())
          .contains("cancel cannot be taken back");
      Path volume = volumeOf(restricted, status);
      assertThat(resultsIn(volume)).containsExactly("42\n");

      restricted.forceDelete("job-store");
      restricted.kubectl("annotate", "mj", "job", "mpi.anole.dev/open-store=once");
      job.awaitStatus(seen -> seen.at("/store/opened").asText().equals("once"));
      restricted.kubectl("wait", "pod/job-store", "--for=condition=Ready", "--timeout=60s");

      String uid = restricted.kubectl("get", "mj", "job", "--output=jsonpath={.metadata.uid}");
      restricted.kubectl("annotate", "mj", "job", "mpi.anole.dev/fetched=" + uid);
      Namespace.eventually()
          .until(() -> restricted.kubectl("get", "mj,pvc", "--output=name").isEmpty());
      Namespace.eventually().until(() -> !Files.exists(volume));
    }
  }

  @Test
  @Tag("cluster")
  void aUsersOwnClaimIsLeftAsItWas() throws IOException {
    Path volume = claimOfTheUser("open");
    Path thesis = Files.writeString(volume.resolve("thesis"), "mine");
    Files.setPosixFilePermissions(thesis, PosixFilePermissions.fromString("r--------"));
    List<Object> before = List.of(ownership(volume), ownership(thesis));

    ClusterJob job =
        namespace.submit("job", WRITES.formatted("true") + ", store: {claimName: mine}");
    String folder = job.awaitEnd("Succeeded").at("/store/folder").asText();
    namespace.empty();

    assertThat(List.of(ownership(volume), ownership(thesis))).isEqualTo(before);
    assertThat(volume.toFile().list()).containsExactlyInAnyOrder("thesis", folder);
    assertThat(resultsIn(volume.resolve(folder))).containsExactly("42\n");
    assertThat(namespace.kubectl("get", "pvc", "--output=name").strip())
        .isEqualTo("persistentvolumeclaim/mine");
  }

  @Test
  @Tag("thorough")
  void aClaimThatMayNotBeWrittenFailsTheJobWithAdvice() throws IOException {
    Path volume = claimOfTheUser("root-owned");
    Object before = ownership(volume);

    JsonNode status =
        namespace
            .submit("job", WRITES.formatted("true") + ", store: {claimName: mine}")
            .awaitEnd("Failed");

    assertThat(status.path("reason").asText()).isEqualTo("StoreFailed");
    assertThat(status.path("message").asText()).contains("claim mine", "runAsUser");
    assertThat(ownership(volume)).isEqualTo(before);
  }

  @Test
  @Tag("thorough")
  void storageThatCannotBeHadIsNamed() {
    ClusterJob classless =
        namespace.submit(
            "classless", WRITES.formatted("true") + ", store: {storageClassName: none}");
    ClusterJob claimless =
        namespace.submit("claimless", WRITES.formatted("true") + ", store: {claimName: absent}");

    assertThat(classless.awaitEnd("Failed").path("reason").asText()).isEqualTo("NoStorage");
    assertThat(classless.pods("launcher")).isEmpty();
    claimless.awaitMessage("claimless-store.*\"absent\" not found");
  }

  @Test
  @Tag("thorough")
  void itStopsForASuspensionAndGoesOnAfterIt() {
    ClusterJob job =
        namespace.submit("job", WRITES.formatted("[ $ANOLE_RESTARTS = 1 ] || sleep 600"));
    job.follow().awaitMatch("written");

    job.setSuspended(true);
    job.awaitPhase("Suspended");
    awaitGone("job-store");
    job.setSuspended(false);

    assertThat(resultsIn(volumeOf(namespace, job.awaitEnd("Succeeded"))))
        .as("one from each worker that the job has had")
        .containsExactly("42\n", "42\n");
    awaitGone("job-store");
  }

  @Test
  @Tag("thorough")
  void aStoreOnASilentNodeIsReplacedElsewhere() {
    String victim = victimNode();
    List<Faults.Fault> cordons =
        Nodes.names().stream().filter(node -> !node.equals(victim)).map(faults::cordon).toList();
    ClusterJob job =
        namespace.submit(
            "job", ClusterJob.EXAMPLES + ", workers: 1, command: [hello], sandbox: {upload: true}");
    job.pod("store");
    namespace.kubectl("wait", "pod/job-store", "--for=condition=Ready", "--timeout=60s");
    cordons.forEach(Faults.Fault::end);

    faults.cutNode(victim);

    Namespace.eventually()
        .atMost(Duration.ofMinutes(3))
        .until(
            () ->
                job.podsInRole("store").stream()
                    .anyMatch(
                        pod ->
                            pod.getStatus().getPhase().equals("Running")
                                && !Placement.nodeOf(pod).equals(victim)));
  }

  /** The folder behind a new claim named mine. */
  private Path claimOfTheUser(String storageClass) {
    LocalCluster.assumeInUse();
    // The annotation stands in for a first pod.
    namespace.apply(
        """
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: mine, annotations: {volume.kubernetes.io/selected-node: node1}}
        spec: {storageClassName: %s, accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}
        """
            .formatted(storageClass));
    namespace.kubectl("wait", "pvc/mine", "--for=jsonpath={.status.phase}=Bound");
    return LocalCluster.volumeOf(namespace, "mine");
  }

  private static Path volumeOf(Namespace namespace, JsonNode status) {
    return LocalCluster.volumeOf(namespace, status.at("/store/claimName").asText());
  }

  private static Object ownership(Path path) throws IOException {
    return Files.readAttributes(path, "unix:uid,gid,mode");
  }

  private static List<String> resultsIn(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      List<String> results = new ArrayList<>();
      for (Path file : files.filter(any -> any.endsWith("result")).toList()) {
        results.add(Files.readString(file));
      }
      return results;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
