package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Library;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Transcript;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The MPI libraries that have no ULFM, in images that have no setting for them or for Anole. */
class LibrariesInPodsTest {
  private static final String TWO_BY_TWO = "workers: 2, slotsPerWorker: 2, ";

  private final Namespace namespace = new Namespace("restricted");

  @AfterEach
  void removeNamespace() {
    namespace.close();
  }

  @Test
  @Tag("cluster")
  void intelMpiSpawnsOntoANewPod() {
    spawnsOntoANewPod(Library.INTELMPI);
  }

  @ParameterizedTest
  @EnumSource(names = {"MPICH", "DEBIAN_OPENMPI"})
  @Tag("thorough")
  void spawnsOntoANewPod(Library library) {
    assertThat(succeed(library, TWO_BY_TWO + "maxWorkers: 3, command: [dynamic, grow, '2']"))
        .contains("members 6", "child 0 on job-worker-2", "child 1 on job-worker-2");
  }

  @ParameterizedTest
  @EnumSource
  @Tag("thorough")
  void spawnsIntoAParentsPod(Library library) {
    assertThat(
            succeed(library, TWO_BY_TWO + "ranks: 3, maxWorkers: 3, command: [dynamic, grow, '3']"))
        .contains("members 6", "on job-worker-1", "on job-worker-2");
  }

  /** The pods' seccomp profile may forbid the direct copies that libraries use for these. */
  @ParameterizedTest
  @EnumSource
  @Tag("thorough")
  void largeMessagesPassWithinAndBetweenPodsWithoutComplaint(Library library) {
    assertLargeMessagesPass(library.image());
  }

  @Test
  @Tag("thorough")
  void soTheyDoUnderOpenMpi5() {
    assertLargeMessagesPass(ClusterJob.PROGRAMS);
  }

  private void assertLargeMessagesPass(String image) {
    ClusterJob job =
        namespace.submit("job", image + ", " + TWO_BY_TWO + "command: [dynamic, exchange]");
    job.awaitEnd("Succeeded");
    assertThat(job.follow().awaitAll().lines())
        .hasSize(4)
        .allMatch(line -> line.matches(".* rank . of 4 on job-worker-[01] got 0 wrong words"));
  }

  @ParameterizedTest
  @EnumSource
  @Tag("thorough")
  void publishesNames(Library library) {
    String ofi = "env: [{name: MPIR_CVAR_CH4_NETMOD, value: ofi}]"; // See docs/libraries.md.
    assertThat(succeed(library, "workers: 2, command: [dynamic, names], " + ofi))
        .contains("received 42; the name is gone");
  }

  @ParameterizedTest
  @EnumSource
  @Tag("thorough")
  void anAbortGivesTheJobItsCode(Library library) {
    JsonNode status =
        submit(library, "workers: 2, command: [misbehave, abort, '7']").awaitEnd("Failed");
    assertThat(status.path("exitCode").asInt()).isEqualTo(7);
  }

  @ParameterizedTest
  @EnumSource
  @Tag("thorough")
  void aDeletedPodRestartsTheRanksAndTheirSharedMemoryIsFreed(Library library) {
    String script =
        "[ $OMPI_COMM_WORLD_RANK != 0 ] || echo found: $(ls /dev/shm); exec misbehave wait";
    ClusterJob job = submit(library, TWO_BY_TWO + "command: [sh, -c, '" + script + "']");
    Transcript log = job.follow();
    log.awaitMatch("going wrong");
    String segments = namespace.kubectl("exec", "job-worker-0", "--", "ls", "/dev/shm");
    assertThat(segments.contains("mpich_shm")).as(segments).isEqualTo(library == Library.MPICH);
    namespace.kubectl("delete", "pod", "job-worker-1", "--wait=false");
    assertThat(job.awaitEnd("Succeeded").path("restarts").asInt()).isEqualTo(1);
    assertThat(log.awaitAll()).contains("result after 1 restarts");
    assertThat(segments.lines().filter(name -> !name.startsWith("anole-")))
        .noneMatch(log.matches("found: .*").getLast().group()::contains);
  }

  @ParameterizedTest
  @EnumSource
  @Tag("thorough")
  void spawnAsAPolicyIsRefusedAtTheStart(Library library) {
    ClusterJob job = submit(library, "workers: 2, recovery: Spawn, command: [misbehave, nothing]");
    assertThat(job.awaitEnd("Failed").toString())
        .contains("RecoveryUnsupported", "recovery: Spawn needs Open MPI 5 with ULFM");
    assertThat(job.follow().awaitAll()).doesNotContain("going wrong");
  }

  @Test
  @Tag("thorough")
  void spawnAsAPolicyIsRefusedIfUlfmIsSwitchedOff() {
    String spec =
        ", workers: 2, recovery: Spawn, command: [hello], env: [{name: OMPI_MCA_mpi_ft_enable, value: '0'}]";
    assertThat(namespace.submit("job", ClusterJob.PROGRAMS + spec).awaitEnd("Failed").toString())
        .contains("RecoveryUnsupported", "has it switched off");
  }

  private ClusterJob submit(Library library, String spec) {
    return namespace.submit("job", library.image() + ", " + spec);
  }

  private String succeed(Library library, String spec) {
    ClusterJob job = submit(library, spec);
    String log = job.follow().awaitAll();
    assertThat(job.awaitStatus(seen -> seen.has("exitCode")).path("phase").asText())
        .as(log)
        .isEqualTo("Succeeded");
    return log;
  }
}
