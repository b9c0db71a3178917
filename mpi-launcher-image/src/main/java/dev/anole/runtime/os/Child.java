package dev.anole.runtime.os;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A rank's process, which leads a process group of its own. */
public final class Child {
  private final int pid;

  /** What its descriptors 0, 1 and 2 stood for at its start. */
  private final List<String> streams;

  private final int endNotice;
  private final ChildOutput output;

  private Child(int pid, List<String> streams, int endNotice, ChildOutput output) {
    this.streams = streams;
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
      List<String> streams =
          List.of(
              Descriptors.target("self", launch.input()),
              Descriptors.target("self", stdout.writeEnd()),
              Descriptors.target("self", stderr.writeEnd()));
      Pipe.close(stdout.writeEnd());
      Pipe.close(stderr.writeEnd());
      return new Child(
          pid,
          streams,
          end.writeEnd(),
          new ChildOutput(stdout.readEnd(), stderr.readEnd(), end.readEnd()));
    } catch (IOException e) {
      for (Pipe pipe : pipes) {
        Pipe.close(pipe.readEnd());
        Pipe.close(pipe.writeEnd());
      }
      throw e;
    } finally {
      Pipe.close(tie);
      Pipe.close(launch.input());
    }
  }

  public int pid() {
    return pid;
  }

  public ChildOutput output() {
    return output;
  }

  /** Whether a process still has the standard output and error that this one was started with. */
  public boolean sharesOutputWith(long otherPid) {
    String process = Long.toString(otherPid);
    return streams
        .subList(1, 3)
        .containsAll(List.of(Descriptors.target(process, 1), Descriptors.target(process, 2)));
  }

  /**
   * Whether a process's descriptor is a pipe or a socket, and none that this one was started with.
   */
  public boolean isOwnPipeOf(long otherPid, int descriptor) {
    return Descriptors.isStream(otherPid, descriptor)
        && !streams.contains(Descriptors.target(Long.toString(otherPid), descriptor));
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
