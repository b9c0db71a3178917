package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Faults;
import dev.anole.e2e.support.LocalCluster;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Operator;
import dev.anole.e2e.support.Repository;
import dev.anole.e2e.support.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** examples/lammps, with Debian's LAMMPS. */
@Tag("thorough")
class LammpsTest {
  private static final String RESULT = "melt: result at step 6000: temperature \\S+, energy \\S+";

  @RegisterExtension final Faults faults = new Faults();
  private final Namespace namespace = new Namespace("privileged");

  @AfterEach
  void removeNamespace() {
    namespace.close();
  }

  @Test
  void losesANodeAndGivesTheUndisturbedResultToTheLastDigit() throws IOException {
    String input = Repository.path("examples/lammps/melt.in").toString();
    namespace.kubectl("create", "configmap", "melt", "--from-file", input);
    ClusterJob undisturbed = submit(LocalCluster.sharedFolder(namespace.name + "-undisturbed"));
    String expected = undisturbed.follow().awaitMatch(RESULT).group();
    undisturbed.awaitEnd("Succeeded");
    namespace.empty();

    Path state = LocalCluster.sharedFolder(namespace.name);
    ClusterJob job = submit(state);
    Transcript log = job.follow();
    log.awaitMatch("melt: at step 400");
    faults.killNode(nodeOfWorkersOnly());
    cutAWriteShort(state);

    String afterRestart = log.awaitAll().split("restarting all ranks", 2)[1];
    assertThat(afterRestart).contains(expected).doesNotContain("melt: at step 0", "at step 200\n");
    assertThat(job.awaitEnd("Succeeded").path("restarts").asInt()).isEqualTo(1);
  }

  /** Leaves what the loss would have, had it come while rank 0 was writing. */
  private static void cutAWriteShort(Path state) throws IOException {
    byte[] whole = Files.readAllBytes(state.resolve("melt.restart"));
    Path part = Files.write(state.resolve("melt.part"), Arrays.copyOf(whole, whole.length / 2));
    assertThat(part.toFile().setWritable(true, false)).isTrue();
  }

  private ClusterJob submit(Path state) {
    namespace.apply(
        Repository.read("examples/lammps/job.yaml")
            .replaceFirst("image: .*", "image: anole-test/lammps:dev")
            .replaceFirst("persistentVolumeClaim: .*", "hostPath: {path: " + state + "}"));
    return new ClusterJob(namespace, "melt");
  }

  private String nodeOfWorkersOnly() {
    List<String> nodes = new ArrayList<>(Operator.nodesOfOthers());
    Map<Boolean, List<String>> byIsLauncher =
        namespace.pods().stream()
            .collect(
                Collectors.partitioningBy(
                    pod -> pod.getMetadata().getName().equals("melt-launcher"),
                    Collectors.mapping(pod -> pod.getSpec().getNodeName(), Collectors.toList())));
    nodes.removeAll(byIsLauncher.get(true));
    nodes.retainAll(byIsLauncher.get(false));
    assertThat(nodes).as("nodes with a worker, and neither launcher nor operator").isNotEmpty();
    return nodes.getFirst();
  }
}
