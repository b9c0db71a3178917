package dev.anole.protocol.door;

import dev.anole.protocol.files.Entry;
import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.files.Transfer;
import dev.anole.protocol.link.Codec;
import dev.anole.protocol.link.Conduit;
import dev.anole.protocol.link.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongConsumer;

/**
 * A visit to a job's launcher or store. Its door is a Unix socket, so whoever may run a command in
 * the pod may enter, and nobody else. For one thread.
 */
public final class Door {
  /** Clients and jobs are upgraded apart, so this has a version of its own. */
  private static final int VERSION = 1;

  public static final Wire<ToDoor, FromDoor> INSIDE =
      new Wire<>(
          VERSION, new Codec<>(ToDoor.class), new Codec<>(FromDoor.class), Manifest.LARGEST_FRAME);

  /** Where a pod has it. */
  public static final String SOCKET = "/dev/shm/anole-door";

  /** A launcher that owes an answer says something this often. */
  public static final Duration PULSE = Duration.ofSeconds(3);

  private final Conduit<FromDoor, ToDoor> conduit;

  /** Takes a log's entries. */
  public interface LogReader {
    void read(LogEntry entry) throws IOException;

    /** Nothing more is at hand; {@code ended} says that nothing more will come. */
    void caughtUp(boolean ended) throws IOException;
  }

  public Door(Conduit<?, ?> conduit) {
    this.conduit = conduit.as(INSIDE.otherEnd());
  }

  public static Door open(InputStream in, OutputStream out) throws IOException {
    return new Door(Conduit.open(in, out, INSIDE.otherEnd()));
  }

  /** A launcher has only its own latest entries, and marks what it lacks with a gap. */
  public void readLog(LogEntry.Cursor after, boolean toTheEnd, LogReader reader)
      throws IOException {
    conduit.send(new ToDoor.ReadLog(after, toTheEnd));
    while (answer() instanceof FromDoor.Log(LogEntry entry)) {
      reader.read(entry);
      if (conduit.in().available() == 0) {
        reader.caughtUp(false);
      }
    }
    reader.caughtUp(true);
    conduit.send(new ToDoor.Thanks());
  }

  /** Blocks for as long as the program does not read. */
  public void feed(Input input) throws IOException {
    ask(new ToDoor.Feed(input), FromDoor.Done.class);
  }

  public Layout layout() throws IOException {
    return ask(new ToDoor.ShowWorkers(), FromDoor.Workers.class).layout();
  }

  public List<Backtrace> stacks() throws IOException {
    return ask(new ToDoor.ShowStacks(), FromDoor.Stacks.class).backtraces();
  }

  public void replace(String worker) throws IOException {
    ask(new ToDoor.Replace(worker), FromDoor.Done.class);
  }

  public void collect() throws IOException {
    ask(new ToDoor.Collect(), FromDoor.Done.class);
  }

  /** Returns when the store has the sandbox on its disk. A broken upload may be begun again. */
  public void upload(Manifest sandbox, Function<Entry, Path> files, LongConsumer progress)
      throws IOException {
    conduit.send(new ToDoor.Upload());
    Transfer.send(conduit, sandbox, files, progress);
  }

  /** The store offers only plain files, with their checksums. */
  public void download(Transfer.Receiver receiver, LongConsumer progress) throws IOException {
    conduit.send(new ToDoor.Download());
    Transfer.receive(conduit, receiver, progress);
  }

  private <A extends FromDoor> A ask(ToDoor request, Class<A> kind) throws IOException {
    conduit.send(request);
    FromDoor answer = answer();
    if (!kind.isInstance(answer)) {
      throw new ProtocolException("expected " + kind.getSimpleName());
    }
    return kind.cast(answer);
  }

  private FromDoor answer() throws IOException {
    while (true) {
      FromDoor answer = conduit.receive();
      if (answer instanceof FromDoor.Refused(String why)) {
        throw new Transfer.Refusal(why);
      } else if (!(answer instanceof FromDoor.Alive)) {
        return answer;
      }
    }
  }
}
