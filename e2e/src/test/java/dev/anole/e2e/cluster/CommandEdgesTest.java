package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.Cable;
import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Desk;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the command does less often. */
@Tag("thorough")
class CommandEdgesTest extends UserTest {
  @Test
  void aConnectionThatStaysDownOnlyDetaches() throws Exception {
    Command run;
    try (Cable cable = new Cable(desk.kubeconfig)) {
      run = desk.start("run --name job sh -c", "echo ready; sleep 600");
      run.output.awaitMatch("^ready");
      assertThat(cable.breaks()).isZero();
    }
    assertThat(run.finish())
        .satisfies(
            result -> {
              assertThat(result.output()).contains("cannot reach the cluster", "anole attach job");
              assertThat(result.code()).isEqualTo(75);
            });
    job("job").awaitPhase("Running");
  }

  @Test
  void anInterruptedUploadLeavesNothingWaiting() throws Exception {
    // The claim never comes, so the upload is sure to be unfinished.
    writeJob(
        "job",
        "workers: 1, command: [hello], store: {claimName: absent}, sandbox: {files: [{path: big}]}");
    desk.write("big", "x".repeat(1 << 20));
    Command submit = desk.start("submit job.yaml");
    submit.output.awaitMatch("^anole: .*absent");
    Command.signal("INT", submit.process.pid());
    assertThat(submit.finish().output()).contains("deleted job");
    assertNoJobs();
  }

  @Test
  void runSaysWhatItsPodsWaitFor() {
    desk.start("run --cpu 4000 true").output.awaitMatch("^anole: .*Insufficient cpu");
  }

  @Test
  void aLongLogComesWholeFromTheStoreToASlowReader() throws Exception {
    desk.succeed("run -d --name job --output-files none seq -f %0999g 20000");
    job("job").awaitEnd("Succeeded");
    namespace.kubectl("delete", "pod", "job-store");
    ProcessBuilder logs = desk.builder("logs job");
    logs.command(
        "bash", "-c", "\"$0\" logs job | (sleep 5; cmp - <(seq -f %0999g 20000))", Desk.ANOLE);
    Desk.finish(logs).expect(0);
    assertThat(desk.succeed("logs job --rank 0 --tail 2").out()).matches("0+19999\n0+20000");
  }

  @Test
  void aGroupAnswersToItsName() throws Exception {
    desk.write(
        "sweep.jdl",
        """
        JobType = "Parametric"; Parameters = {"a", "b"}; Executable = "/bin/echo"; Arguments = "_PARAM_";
        StdOutput = "out"; OutputSandbox = "out";""");
    List<String> names = desk.succeed("submit sweep.jdl").out().lines().toList();
    desk.succeed("attach sweep");
    assertThat(desk.succeed("status sweep").out()).contains(names);
    assertThat(desk.folder.resolve("sweep-output/" + names.getLast() + "/out")).hasContent("b");

    String again = desk.succeed("submit sweep.jdl").out().lines().findFirst().orElseThrow();
    assertThat(names).hasSize(2).doesNotContain(again);
    desk.succeed("delete sweep");
    assertThat(desk.succeed("list").out()).hasLineCount(3).contains(again);
  }

  @Test
  void aSuspendedJobShowsItsOutputAndIsFollowedThroughItsResumption() throws Exception {
    Command run =
        desk.start(
            "run --name job --output-files f sh -c",
            "echo start $ANOLE_RESTARTS | tee f; [ $ANOLE_RESTARTS = 1 ] || sleep 600");
    run.output.awaitMatch("^start 0");
    desk.succeed("suspend job");
    job("job").awaitPhase("Suspended");
    desk.succeed("output job --output-dir early");
    assertThat(desk.folder.resolve("early/job.log")).content().contains("start 0");
    desk.succeed("resume job");
    assertThat(run.finish().code()).as("%s", run.output).isZero();
    assertThat(run.output.matches("^start")).hasSize(2);
    assertThat(desk.folder.resolve("job-output/f")).hasContent("start 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"main.cpp", "words.f90 main.f90 'it.c", "main.py"})
  void otherLanguagesRunFromSource(String sources) throws Exception {
    desk.write(
        "main.cpp",
        """
        #include <mpi.h>
        #include <iostream>
        int main() { int size; MPI_Init(0, 0); MPI_Comm_size(MPI_COMM_WORLD, &size); std::cout << "size " << size << std::endl; MPI_Finalize(); }
        """);
    desk.write("words.f90", "module words\ncharacter(*), parameter :: word = 'size'\nend module\n");
    desk.write("'it.c", "int same_(int *n) { return *n; }\n");
    desk.write(
        "main.f90",
        """
        use mpi
        use words
        integer n, e, same
        call MPI_Init(e)
        call MPI_Comm_size(MPI_COMM_WORLD, n, e)
        print '(a, i2)', word, same(n)
        call MPI_Finalize(e)
        end
        """);
    desk.write("words.py", "word = 'size'\n");
    desk.write(
        "main.py",
        "from mpi4py import MPI\nimport words\nprint(words.word, MPI.COMM_WORLD.size)\n");
    assertThat(desk.succeed("run --name job -np 2 " + sources).out()).isEqualTo("size 2\nsize 2");
    assertThat(desk.folder.resolve("job-output")).doesNotExist();
  }
}
