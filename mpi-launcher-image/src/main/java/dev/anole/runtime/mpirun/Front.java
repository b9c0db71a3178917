package dev.anole.runtime.mpirun;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.anole.protocol.door.UnixSockets;
import dev.anole.protocol.link.Conduit;
import dev.anole.runtime.message.FromScript;
import dev.anole.runtime.message.ToScript;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;

/** What the commands of a job script share: one request to the agent, and its answer. */
final class Front {
  private static final int FAILED = 1;
  private static final int KILLED_BY_SIGPIPE = 141;

  private final Streams streams = new Streams();
  private final String name;

  interface Command {
    /** Returns the exit code. */
    int run(Front front, Caller caller, List<String> arguments) throws Refusal, IOException;
  }

  private Front(String name) {
    this.name = name;
  }

  static void runAndExit(String name, String[] args, Command command) throws IOException {
    Front front = new Front(name);
    int exitCode = FAILED;
    try {
      exitCode = command.run(front, Caller.current(), Caller.arguments(args));
    } catch (Refusal e) {
      front.complain(requireNonNull(e.getMessage()));
    }
    System.exit(exitCode);
  }

  void print(String text) throws IOException {
    streams.write(false, text.getBytes(UTF_8));
  }

  void complain(String text) throws IOException {
    streams.write(true, (name + ": " + text + "\n").getBytes(UTF_8));
  }

  /** Returns the exit code. */
  int ask(Caller caller, FromScript request) throws Refusal {
    try (SocketChannel channel = UnixSockets.connect(Path.of(caller.socket()))) {
      Conduit<ToScript, FromScript> agent = UnixSockets.converse(channel, FromScript.WIRE);
      agent.send(request);
      while (true) {
        switch (agent.receive()) {
          case ToScript.Output output -> {
            try {
              streams.write(output.stderr(), output.text().array());
            } catch (IOException e) {
              return outputFailed(e);
            }
          }
          case ToScript.Rewind() -> {
            agent.out().writeBoolean(streams.rewind());
            agent.out().flush();
          }
          case ToScript.Ended ended -> {
            if (!ended.problem().isEmpty()) {
              complain(ended.problem());
            }
            return ended.exitCode();
          }
        }
      }
    } catch (EOFException e) {
      throw new Refusal("the job's agent hung up");
    } catch (IOException e) {
      throw new Refusal("cannot talk to the job's agent: " + e.getMessage());
    }
  }

  /** The JVM ignores SIGPIPE, which would have ended any other program in silence. */
  private static int outputFailed(IOException e) throws Refusal {
    if ("Broken pipe".equals(e.getMessage())) {
      return KILLED_BY_SIGPIPE;
    }
    throw new Refusal("cannot write the ranks' output: " + e.getMessage());
  }
}
