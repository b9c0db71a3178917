package dev.anole.runtime.os;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A rank's process, which leads a process group of its own. */
public final class Child {
  private final int pid;
  private final int endNotice;
  private final ChildOutput output;

  private Child(int pid, int endNotice, ChildOutput output) {
    this.pid = pid;
    this.endNotice = endNotice;
    this.output = output;
  }

  /** Only one thread may start children. */
  public static Child start(Launch launch, Lifeline lifeline) throws IOException {
    int tie = lifeline.newReadEnd();
    List<Pipe> pipes = new ArrayList<>();
    try {
      pipes.add(Pipe.openTerminal());
      pipes.add(Pipe.open());
      pipes.add(Pipe.open());
      Pipe stdout = pipes.get(0);
      Pipe stderr = pipes.get(1);
      Pipe end = pipes.get(2);
      int pid = launch.spawn(stdout.writeEnd(), stderr.writeEnd(), tie);
      Lifeline.tie(tie, pid);
      Pipe.close(stdout.writeEnd());
      Pipe.close(stderr.writeEnd());
      return new Child(
          pid, end.writeEnd(), new ChildOutput(stdout.readEnd(), stderr.readEnd(), end.readEnd()));
    } catch (IOException e) {
      for (Pipe pipe : pipes) {
        Pipe.close(pipe.readEnd());
        Pipe.close(pipe.writeEnd());
      }
      throw e;
    } finally {
      Pipe.close(tie);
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
  public void ended() {
    signal(Signal.KILL);
    Pipe.close(endNotice);
  }
}
