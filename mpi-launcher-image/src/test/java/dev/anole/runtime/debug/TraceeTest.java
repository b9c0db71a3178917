package dev.anole.runtime.debug;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.runtime.os.Native;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TraceeTest {
  private static final int SIGUSR2 = 12;
  private static final int SIGCONT = 18;

  private Process process;

  @AfterEach
  void endProcess() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }

  /** A grandchild, since the JVM takes a ptrace stop of its own child for the child's end. */
  private long startShell(String script) throws IOException {
    process = new ProcessBuilder("sh", "-c", "sh -c \"$0\"; exit", "echo $$; " + script).start();
    return Long.parseLong(process.inputReader().readLine());
  }

  private static char state(long pid) throws IOException {
    String stat = Files.readString(Path.of("/proc/" + pid + "/stat"));
    return stat.charAt(stat.lastIndexOf(')') + 2);
  }

  private static void awaitState(long pid, char wanted) throws Exception {
    for (int i = 0; i < 1000 && state(pid) != wanted; i++) {
      Thread.sleep(10);
    }
    assertThat(state(pid)).isEqualTo(wanted);
  }

  @Test
  void holdsAProcessAndLetsItGoOn() throws Exception {
    long pid = startShell("read line; echo got $line");
    try (Tracee tracee = Tracee.stop(pid)) {
      assertThat(state(pid)).isEqualTo('t');
      assertThat(tracee.registers()[tracee.registers().length - 1]).isNotZero();
    }
    process.outputWriter().append("it\n").close();
    assertThat(process.inputReader().readLine()).isEqualTo("got it");
  }

  @Test
  void aPausedProcessStaysPaused() throws Exception {
    long pid = startShell("kill -STOP $$; echo resumed");
    awaitState(pid, 'T');
    Tracee.stop(pid).close();
    awaitState(pid, 'T');
    assertThat(process.inputReader().ready()).isFalse();
    Native.libc("kill", pid, SIGCONT);
    assertThat(process.inputReader().readLine()).isEqualTo("resumed");
  }

  @Test
  void noSignalIsSwallowed() throws Exception {
    long pid =
        startShell(
            """
            trap 'got=$((got + 1))' USR1
            trap 'done=yes' USR2
            echo ready
            until [ "$done" ]; do kill -USR1 $$; sent=$((sent + 1)); done
            echo lost $((sent - got))
            """);
    assertThat(process.inputReader().readLine()).isEqualTo("ready");
    for (int i = 0; i < 300; i++) {
      Tracee.stop(pid).close();
      Thread.sleep(1);
    }
    Native.libc("kill", pid, SIGUSR2);
    assertThat(process.inputReader().readLine()).isEqualTo("lost 0");
  }
}
