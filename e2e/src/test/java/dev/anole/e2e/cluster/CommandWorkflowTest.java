package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Desk;
import dev.anole.e2e.support.Heat;
import dev.anole.e2e.support.Namespace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** From a source file or JDL to results. */
@Tag("cluster")
class CommandWorkflowTest extends UserTest {
  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich2"})
  void theGridTutorialGivesSixteenHellos(String name) throws Exception {
    desk.take("grid");
    assertThat(desk.succeed("submit " + name + ".jdl").out()).isEqualTo(name);
    job(name).awaitEnd("Succeeded");

    assertThat(desk.succeed("status " + name).out())
        .contains("Succeeded", name + "-worker-1", "StepStarted");
    desk.succeed("output " + name);
    assertThat(desk.sixteenHellos(name + "-output/hello.out")).hasSizeGreaterThan(1);
  }

  @Test
  void aReplacementHasTheCompiledProgramAndTheResultComesHome() throws Exception {
    desk.take("heat");
    Command run =
        desk.start(
            "run --name heat -np 3 --recovery Spawn heat.c --steps 600 --size 60 --pace 10 --checkpoint-every 20 --output result.txt");
    namespace.forceDelete(Heat.awaitComputing(run.output, 3, 0).getFirst().host());

    Command.Result result = run.finish();
    assertThat(result.code()).as(result.output()).isZero();
    assertThat(result.output())
        .containsOnlyOnce("+ mpicc -g")
        .contains("computing on heat-worker-3");
    assertThat(desk.folder.resolve("heat-output").toFile().list())
        .containsExactlyInAnyOrder("result.txt", "heat.log");
    assertThat(desk.folder.resolve("heat-output/result.txt"))
        .content()
        .contains(Heat.expectedChecksum(600, 60));
    assertThat(desk.succeed("logs heat --rank 0").out())
        .contains("on heat-worker-0", "on heat-worker-3")
        .doesNotContain("rank 1");
    assertThat(desk.succeed("status heat").out()).containsPattern("heat-worker-0 +\\S+ +lost");
  }

  @Test
  void aDeadlockIsFoundAndLookedInto() throws Exception {
    desk.take("deadlock");
    Command run = desk.start("run --name stuck -np 3 --no-output deadlock.c");
    run.output.awaitMatches("has started", 3);

    String receive = "rank 0: in MPI_Recv at deadlock.c:" + lineOf("MPI_Recv(");
    String barrier = "ranks 1-2: in MPI_Barrier at deadlock.c:" + lineOf("MPI_Barrier(");
    Namespace.eventually()
        .untilAsserted(
            () -> assertThat(desk.succeed("stacks stuck").out()).contains(receive, barrier));

    assertThat(
            desk.run("exec stuck --rank 2 -- sh -c", "cat; echo $HOSTNAME *.c; exit 7")
                .expect(7)
                .out())
        .isEqualTo("stuck-worker-2 deadlock.c");
    Command shell = desk.startOnTerminal("exec stuck --rank 1");

    Desk.type(shell, "echo $HOSTNAME $(stty size); exit 5\n");
    assertThat(shell.finish())
        .satisfies(
            result -> {
              assertThat(result.output()).contains("stuck-worker-1 30 100");
              assertThat(result.code()).isEqualTo(5);
            });

    assertThat(desk.succeed("replace stuck --rank 2").out()).isEqualTo("replacing stuck-worker-2");
    run.output.awaitMatches("has started", 6);
    desk.succeed("cancel stuck");
    assertThat(run.finish().code()).isEqualTo(130);
  }

  @Test
  void outputComesMidRunFromAFailedJobAndAfterThePodsAreGone() throws Exception {
    String awkward = "in put/-it's \"$(touch x)\".dat";
    desk.write(awkward, "x".repeat(200_000));
    desk.write(
        "go.sh",
        "cp -r 'in put' 'out put'; echo early >state; echo ready; read -r word; echo $word >state; echo bye >&2; exit 3\n");
    Command run =
        desk.start(
            "run --name job --output-files state --output-files never --output-dir first --input go.sh --input",
            "in put",
            "--output-files",
            "out put",
            "sh",
            "go.sh");
    run.output.awaitMatch("^ready");

    assertThat(desk.succeed("output job").err()).contains("job has no output never");
    assertThat(desk.folder.resolve("job-output/state")).hasContent("early");
    assertThat(desk.folder.resolve("job-output/" + awkward.replace("in put", "out put")))
        .hasSameBinaryContentAs(desk.folder.resolve(awkward));
    assertThat(desk.run("output job --delete").expect(1).err()).contains("not deleted");

    Desk.type(run, "late\n");
    assertThat(run.finish().code()).isEqualTo(3);
    assertThat(desk.folder.resolve("first/state")).hasContent("late");
    namespace.kubectl("delete", "pods", "--all", "--grace-period=1");

    assertThat(desk.run("output job").expect(1).err()).contains("state exists already");
    assertThat(desk.folder.resolve("job-output/state")).hasContent("early");
    desk.succeed("output job --force --delete");
    assertThat(desk.folder.resolve("job-output/state")).hasContent("late");
    assertThat(desk.folder.resolve("job-output/job.log")).content().contains("ready", "bye");
    assertNoJobs();
  }

  @Test
  void nothingIsCreatedWithoutStorageOrWithAFileMissing() throws Exception {
    String fine =
        ClusterJob.manifest("fine", ClusterJob.EXAMPLES + ", workers: 1, command: [hello]")
            + "\n---\n";
    String other = ClusterJob.EXAMPLES + ", workers: 1, command: [hello], ";
    desk.write(
        "storage.yaml",
        fine
            + ClusterJob.manifest(
                "other", other + "output: {}, store: {storageClassName: absent}"));
    desk.write(
        "file.yaml",
        fine + ClusterJob.manifest("other", other + "sandbox: {files: [{path: absent.dat}]}"));

    assertThat(desk.run("submit storage.yaml").expect(78).err()).contains("no StorageClass absent");
    assertThat(desk.run("submit file.yaml").expect(2).err()).contains("file.yaml:", "absent.dat");
    assertNoJobs();
    assertThat(desk.run("list -n default").expect(77).err())
        .hasLineCount(1)
        .contains("you may not list mpijobs");
  }

  private int lineOf(String call) throws IOException {
    List<String> lines = Files.readAllLines(desk.folder.resolve("deadlock.c"));
    return IntStream.range(0, lines.size())
            .filter(at -> lines.get(at).contains(call))
            .findFirst()
            .orElseThrow()
        + 1;
  }
}
