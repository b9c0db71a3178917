package dev.anole.runtime.os;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A rank's process, which leads a process group of its own.
 *
 * <p>The group hangs on a <i>lifeline</i>: a pipe whose read end the rank inherits, set up so that
 * the kernel sends the group SIGKILL when the write end closes. Only the agent holds that end, so
 * ranks die with their agent however it dies.
 */
public final class Child {
  private static final int F_SETFL = 4;
  private static final int F_SETOWN = 8;
  private static final int F_SETSIG = 10;
  private static final int O_ASYNC = 0x2000;

  private final int pid;
  private final Pipe lifeline;
  private final ChildOutput output;

  private Child(int pid, Pipe lifeline, ChildOutput output) {
    this.pid = pid;
    this.lifeline = lifeline;
    this.output = output;
  }

  /** Only one thread may start children. */
  public static Child start(Launch launch) throws IOException {
    List<Pipe> pipes = new ArrayList<>();
    try {
      pipes.add(Pipe.openTerminal());
      pipes.add(Pipe.open());
      pipes.add(Pipe.open());
      Pipe stdout = pipes.get(0);
      Pipe stderr = pipes.get(1);
      Pipe lifeline = pipes.get(2);
      int pid = launch.spawn(stdout.writeEnd(), stderr.writeEnd(), lifeline.readEnd());
      Native.libc("fcntl", lifeline.readEnd(), F_SETOWN, -pid);
      Native.libc("fcntl", lifeline.readEnd(), F_SETSIG, Signal.KILL.number);
      Native.libc("fcntl", lifeline.readEnd(), F_SETFL, O_ASYNC);
      Pipe.close(stdout.writeEnd());
      Pipe.close(stderr.writeEnd());
      return new Child(
          pid, lifeline, new ChildOutput(stdout.readEnd(), stderr.readEnd(), lifeline.readEnd()));
    } catch (IOException e) {
      for (Pipe pipe : pipes) {
        Pipe.close(pipe.readEnd());
        Pipe.close(pipe.writeEnd());
      }
      throw e;
    }
  }

  public int pid() {
    return pid;
  }

  public ChildOutput output() {
    return output;
  }

  /** Signals the whole group. */
  public void signal(Signal signal) {
    Native.libc("kill", -pid, signal.number);
  }

  /** Call once, when the process has ended: kills what it left behind, and ends its output. */
  public void cutLifeline() {
    Pipe.close(lifeline.writeEnd());
  }
}
