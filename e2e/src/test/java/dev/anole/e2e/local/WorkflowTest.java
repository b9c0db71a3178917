package dev.anole.e2e.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Heat;
import dev.anole.e2e.support.Repository;
import dev.anole.protocol.files.FileNames;
import dev.anole.protocol.plan.Workflow;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sandboxes, hooks, scripts and standard input, with real workers that share no folder. */
@Tag("local")
class WorkflowTest {
  @TempDir private Path folder;

  /** Runs a job of two workers, whose spec has these further lines. */
  private ProcessBuilder job(String spec) throws IOException {
    Files.writeString(
        folder.resolve("job.yaml"),
        """
        apiVersion: mpi.anole.dev/v1
        kind: MPIJob
        metadata: {name: job}
        spec:
          image: unused
          workers: 2
        """
            + spec.indent(2));
    ProcessBuilder builder =
        Command.localRun("", "")
            .command(
                Repository.path("dist/bin/anole").toString(),
                "run",
                "--local",
                "-f",
                "job.yaml",
                "--output-dir",
                "out");
    builder.environment().put("TRACE", folder.resolve("trace").toString());
    return builder.directory(folder.toFile()).redirectInput(new File("/dev/null"));
  }

  private Command.Result run(String spec) throws IOException {
    return Command.run(job(spec));
  }

  private static void assertEnds(Command.Result result, int code, String... texts) {
    assertThat(result.output()).contains(texts);
    assertThat(result.code()).as(result.output()).isEqualTo(code);
  }

  @Test
  void aSpawnedReplacementHasWhatThePreHookMadeOnce() throws IOException {
    String spec =
        """
        recovery: Spawn
        command: [./solver, --steps, "1500", --size, "64", --pace, "2"]
        hooks:
          pre: echo pre >>"$TRACE"; cp "$(command -v heat)" solver
          post: echo post $ANOLE_EXIT_CODE >>"$TRACE"
        """;
    try (Command job = new Command(job(spec))) {
      Heat.agentOf(Heat.awaitComputing(job.output, 2, 0).getFirst()).destroyForcibly();

      assertEnds(job.finish(), 0, "the program spawned new ranks");
      assertThat(Heat.checksums(job.output)).containsExactly(Heat.expectedChecksum(1500, 64));
      assertThat(folder.resolve("trace")).hasContent("pre\npost 0");
    }
  }

  @Test
  void aFailedProgramStillHasItsPostHookAndEveryWorkersFiles() throws IOException {
    Command.Result result =
        run(
            """
        command: [sh, -c, 'echo $OMPI_COMM_WORLD_RANK | tee same.dat >part-$OMPI_COMM_WORLD_RANK.dat; exec misbehave exit 3']
        hooks: {post: 'cat part-*.dat >"sum of $ANOLE_EXIT_CODE.dat"'}
        output: {files: ['*.dat']}
        """);

    assertEnds(result, 3, "exited with code 3");
    assertThat(folder.resolve("out/sum of 3.dat")).hasContent("0\n1");
    assertThat(folder.resolve("out/same.dat")).hasContent("0");
    assertThat(folder.resolve("out/from-job-worker-1/same.dat")).hasContent("1");
  }

  @Test
  void aFailedPreHookStartsNoRank() throws IOException {
    Command.Result result =
        run(
            """
        command: [echo, started]
        hooks: {pre: 'echo cannot compile >&2; exit 2'}
        """);

    assertEnds(result, 2, "cannot compile", "the pre hook on job-worker-0 exited with code 2");
    assertThat(result.output()).doesNotContain("started");
  }

  @Test
  void aLostWorkerRerunsOnlyTheCurrentStepWhichReadsItsFileAgain() throws IOException {
    Command.Result result =
        run(
            """
        script: |
          echo script >>"$TRACE"
          mpirun -np 1 sh -c 'echo first >>"$TRACE"'
          echo input >in.txt
          mpirun sh -c 'cat >>"$TRACE"; test -f in.txt && exec misbehave lose-worker' <in.txt >step.out
          cat step.out
        """);

    assertEnds(result, 0, "restarting all ranks", "result after 1 restarts");
    assertThat(folder.resolve("trace")).hasContent("script\nfirst\ninput\ninput");
  }

  @ParameterizedTest
  @CsvSource({"'>>out', 1", "'| cat >>out', 2"})
  void aRerunStepsOutputIsThereOnce(String redirection, int scriptRuns) throws IOException {
    Command.Result result =
        run(
            """
        script: |
          echo script >>"$TRACE"
          echo title >out
          mpirun sh -c 'echo row; exec misbehave lose-worker' %s
        output: {files: [out]}
        """
                .formatted(redirection));

    assertEnds(result, 0, "restarting");
    assertThat(folder.resolve("out/out")).hasContent("title\nrow\nrow\nresult after 1 restarts");
    assertThat(Files.readAllLines(folder.resolve("trace"))).hasSize(scriptRuns);
  }

  @Test
  void aFileThatOthersWriteToIsNotCutBack() throws IOException {
    Command.Result result =
        run(
            """
        script: |
          out=$PWD/out mpirun sh -c 'echo row; sleep 1; echo other >>$out; exec misbehave lose-worker' >>out
        output: {files: [out]}
        """);

    assertEnds(result, 0, "restarting the script");
    assertThat(Files.readAllLines(folder.resolve("out/out"))).filteredOn("row"::equals).hasSize(2);
  }

  @Test
  void stepsInOnePipeAreRefused() throws IOException {
    assertEnds(
        run(
            "script: set -o pipefail; mpirun sh -c 'sleep 3; seq 100000' | mpirun cat >/dev/null || exit 9\n"),
        9,
        "cannot be piped into another");
  }

  @Test
  void losingTheScriptsWorkerRerunsTheScriptInAFreshFolder() throws IOException {
    Command.Result result =
        run(
            """
        hooks: {pre: 'echo pre >>"$TRACE"'}
        script: |
          echo script $ANOLE_RESTARTS >>"$TRACE"
          mkdir results
          mpirun true
          if [ $ANOLE_RESTARTS = 0 ]; then kill -KILL $PPID; sleep 100; fi
        """);

    assertEnds(result, 0, "restarting the script");
    assertThat(folder.resolve("trace")).hasContent("pre\nscript 0\nscript 1");
  }

  @Test
  void aFailedStepIsNoSuccessJustBecauseALineFollowsIt() throws IOException {
    Command.Result result =
        run(
            """
        script: |
          timeout 1 mpirun sleep 100 || echo stopped with $?
          mpirun misbehave exit 4
          echo all is well
        """);

    assertEnds(result, 4, "stopped with 124", "the script on job-worker-0 exited with code 4");
    assertThat(result.output()).doesNotContain("all is well");
  }

  @Test
  void muchOutputPassesThroughTheScriptWhole() throws IOException {
    Command.Result result = run("script: mpirun seq 300000 | cat\n");

    assertThat(result.output().lines().count()).isEqualTo(600_000);
    assertThat(result.code()).isZero();
  }

  @Test
  void aLargeInputThatAWorkerHasChangedReachesItsReplacementUnchanged() throws IOException {
    Files.write(folder.resolve("large"), new byte[9 << 20]);
    Command.Result result =
        run(
            """
        sandbox: {files: [{path: large}]}
        command: [sh, -c, 'echo $ANOLE_WORKER has $(wc -c <large); echo >>large; exec misbehave lose-worker']
        """);

    assertEnds(result, 0, "job-worker-2 has " + (9 << 20));
  }

  @Test
  void namesStayTextInAnyLocale() throws IOException {
    String name = "größe \"$(touch pwned)\" 'a'.txt";
    Files.writeString(
        FileNames.resolve(Files.createDirectory(folder.resolve("data")), name), "content");
    ProcessBuilder job =
        job(
            """
        sandbox: {files: [{path: data}]}
        script: mpirun sh -c 'test $OMPI_COMM_WORLD_RANK = 0 || cp -r data copy'
        output: {files: [copy]}
        env: [{name: LC_ALL, value: C}]
        """);

    assertEnds(Command.run(job), 0, "fetched");
    assertThat(FileNames.resolve(folder.resolve("out/copy"), name)).hasContent("content");
  }

  @Test
  void aRestartedProgramReadsItsStandardInputAgain() throws IOException {
    ProcessBuilder job =
        job(
            "command: [sh, -c, 'test $OMPI_COMM_WORLD_RANK = 1 || echo read $(wc -c); exec misbehave lose-worker']\n");
    Command.Result result =
        Command.run(
            job.redirectInput(Files.write(folder.resolve("input"), new byte[1_000_000]).toFile()));

    assertEnds(result, 0, "result after 1 restarts");
    assertThat(result.output().lines().filter("read 1000000"::equals)).hasSize(2);
  }

  @Test
  void aStallShowsTheStacksAndThenFailsOrRestarts() throws IOException {
    String spec = "command: [misbehave, wait]\nstallTimeout: 3s\n";

    assertEnds(run(spec), Workflow.STALLED, "no rank has printed anything", "MPI_Barrier");
    assertEnds(run(spec + "restartOn: [124]\n"), 0, "result after 1 restarts");
  }
}
