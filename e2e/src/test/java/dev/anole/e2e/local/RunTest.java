package dev.anole.e2e.local;

import static dev.anole.e2e.support.Command.runLocal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.anole.e2e.support.Command;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Launching, exit codes and the processes of {@code anole run --local}. */
@Tag("local")
class RunTest {
  @Test
  void fillsWorkersBySlot() {
    var result =
        runLocal(
            "--workers 2 --slots 2 -np 3",
            "sh",
            "-c",
            "echo $OMPI_COMM_WORLD_RANK $ANOLE_WORKER $ANOLE_JOB $ANOLE_RESTARTS");
    assertThat(result.output().lines())
        .containsExactlyInAnyOrder(
            "0 local-worker-0 local 0", "1 local-worker-0 local 0", "2 local-worker-1 local 0");
    assertThat(result.code()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "exit 3, 3, the job failed",
    "abort 7, 7, rank 1 on local-worker-1 aborted the job with code 7",
    "abort 256, 1, aborted the job with code 256",
    "exit 0, 1, the job failed",
    "crash, 139, the job failed",
    "skip-init, 1, rank 1 on local-worker-1 exited without calling MPI_Init"
  })
  void theProgramsOwnErrorFailsTheJobWithItsCode(String how, int code, String message) {
    var result = runLocal("-np 2", ("misbehave " + how).split(" ", -1));
    assertThat(result.output()).contains(message).doesNotContain("restarting");
    assertThat(result.code()).as(result.output()).isEqualTo(code);
  }

  @Test
  void namesAProgramThatCannotRun() {
    var missing = runLocal("-np 2", "no-such-program");
    assertThat(missing.output()).contains("cannot run no-such-program: No such file or directory");
    assertThat(missing.code()).isEqualTo(127);
    assertThat(runLocal("-np 1", "/etc/passwd").code()).isEqualTo(126);
  }

  @Test
  void argumentsAndEnvironmentReachRanksUnchanged() {
    var builder =
        Command.localRun(
            "-np 1",
            "sh",
            "-c",
            "printf '[%s]' \"$@\" \"$SETTING\"; env | grep -c ^ANOLE_RUNTIME; true",
            "sh",
            "a b",
            "$(id)",
            "@file",
            "--workers",
            "");
    builder.environment().put("SETTING", "x=y z");
    assertThat(Command.run(builder).output()).isEqualTo("[a b][$(id)][@file][--workers][][x=y z]0");
  }

  @Test
  void coordinatorAndAgentsListenOnLoopbackOnly() throws IOException {
    try (Command job = Command.startLocal("-np 2", "sh", "-c", "echo up; exec sleep 100")) {
      job.output.awaitMatches("up", 2);
      List<String> addresses =
          listeningAddresses(
              Stream.concat(Stream.of(job.process.toHandle()), job.process.children()).toList());
      // 127.0.0.1 as /proc/net/tcp and, mapped, as /proc/net/tcp6 write it.
      assertThat(addresses)
          .hasSizeGreaterThanOrEqualTo(4)
          .allMatch(address -> address.endsWith("0100007F"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"TERM", "KILL"})
  void nothingOutlivesTheCommand(String signal) {
    try (Command job =
        Command.startLocal("-np 2", "sh", "-c", "trap '' TERM; sleep 100 & echo up; wait")) {
      job.output.awaitMatches("up", 2);
      List<ProcessHandle> family = job.process.descendants().toList();
      assertThat(family).hasSize(7); // The coordinator, and twice an agent, a rank and its child.
      Command.signal(signal, job.process.pid());
      assertThat(job.finish().code()).isNotZero();
      await().until(() -> family.stream().noneMatch(RunTest::runs));
    }
  }

  @Test
  void ranksAndTheirChildrenDieWithTheirAgent() {
    try (Command job =
        Command.startLocal(
            "-np 1 --recovery None", "sh", "-c", "sleep 100 & echo agent $PPID; wait")) {
      var agent =
          ProcessHandle.of(Long.parseLong(job.output.awaitMatch("agent (\\d+)").group(1)))
              .orElseThrow();
      List<ProcessHandle> family = agent.descendants().toList();
      assertThat(family).hasSize(2);
      agent.destroyForcibly();
      assertThat(job.finish().output()).contains("the job failed: local-worker-0 was lost");
      await().until(() -> family.stream().noneMatch(RunTest::runs));
    }
  }

  @Test
  void anAgentReapsOrphans() {
    String orphan =
        "pid=$(sh -c 'sleep 0.1 >/dev/null & echo $!'); while [ -e /proc/$pid ]; do sleep 0.05; done";
    assertThat(runLocal("-np 1", "sh", "-c", orphan).code()).isZero();
  }

  /** A zombie, which waits only for the machine's init, has no command. */
  private static boolean runs(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  private static List<String> listeningAddresses(List<ProcessHandle> processes) throws IOException {
    Set<String> sockets = new HashSet<>();
    for (ProcessHandle process : processes) {
      for (File descriptor : new File("/proc/" + process.pid() + "/fd").listFiles()) {

        try {
          sockets.add(Files.readSymbolicLink(descriptor.toPath()).toString());
        } catch (NoSuchFileException e) {
          // It has been closed since the listing.
        }
      }
    }
    List<String> table = new ArrayList<>(Files.readAllLines(Path.of("/proc/net/tcp")));
    if (Files.exists(Path.of("/proc/net/tcp6"))) {
      table.addAll(Files.readAllLines(Path.of("/proc/net/tcp6")));
    }
    return table.stream()
        .map(row -> row.strip().split("\\s+", -1))
        .filter(row -> row[3].equals("0A") && sockets.contains("socket:[" + row[9] + "]"))
        .map(row -> row[1].substring(0, row[1].indexOf(':')))
        .toList();
  }
}
