package dev.anole.runtime.agent;

import dev.anole.protocol.door.Input;
import dev.anole.protocol.link.Bytes;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Tidings;
import dev.anole.runtime.os.Inlet;
import dev.anole.runtime.startup.Daemons;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.OptionalLong;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes a client's input to rank 0 or the script. For the agent's main thread. */
final class StandardInput {
  private final Consumer<Event> coordinator;
  private @Nullable Reader current;
  private volatile boolean typed;

  private static final class Reader {
    /** Ends the pipe of a reader that has been replaced. */
    static final Input ABANDONED = new Input(0, Bytes.EMPTY, true, false);

    final long key;
    final Inlet inlet = new Inlet();
    final BlockingQueue<Input> queue = new LinkedBlockingQueue<>();

    Reader(long key) throws IOException {
      this.key = key;
    }
  }

  StandardInput(Consumer<Event> coordinator) {
    this.coordinator = coordinator;
  }

  /** Whether a person is waiting for prompts. For any thread. */
  boolean isTyped() {
    return typed;
  }

  /** The descriptor for the process that reads. Its input may have begun to come already. */
  int open(long reader) throws IOException {
    return reader(reader).inlet.readEnd();
  }

  void feed(long reader, Input input) {
    typed |= input.typed();
    try {
      reader(reader).queue.add(input);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Reader reader(long key) throws IOException {
    if (current == null || current.key != key) {
      if (current != null) {
        current.queue.add(Reader.ABANDONED);
      }
      Reader fresh = new Reader(key);
      current = fresh;
      Daemons.start("input", () -> write(fresh));
    }
    return current;
  }

  private void write(Reader reader) throws InterruptedException {
    OptionalLong latest = OptionalLong.empty();
    boolean open = true;
    Input input;
    do {
      input = reader.queue.take();
      boolean repeated = latest.equals(OptionalLong.of(input.id()));
      latest = OptionalLong.of(input.id());
      boolean taken = repeated || !open || reader.inlet.write(input.data().array());
      if (open && input.last()) {
        open = false;
        reader.inlet.end();
      }
      if (taken) {
        coordinator.accept(new Tidings.InputTaken(input.id()));
      }
    } while (!input.equals(Reader.ABANDONED));
  }
}
