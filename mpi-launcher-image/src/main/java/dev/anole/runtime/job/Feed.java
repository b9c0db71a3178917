package dev.anole.runtime.job;

import dev.anole.protocol.door.Input;
import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.runtime.message.Chore;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Passes standard input to rank 0 or the script, and keeps it so that a restart can read it again.
 * That input has begun or ended is committed first, so that no later coordinator can miss it.
 */
final class Feed {
  static final int MOST_KEPT_BYTES = 8 << 20;

  private static final Input END = new Input(1, Bytes.EMPTY, true, false);

  private record Reader(Worker worker, long key) {}

  private final Context job;
  private final Books books;
  private final List<Input> kept = new ArrayList<>();
  private final Deque<Input> unsent = new ArrayDeque<>();
  private final Map<Long, Runnable> untaken = new HashMap<>();
  private Optional<Reader> reader = Optional.empty();

  private long bytes;
  private long awaitedReport;

  /** Whether some of what has been read is not kept. */
  private boolean incomplete;

  Feed(Context job) {
    this.job = job;
    books = job.books();
    incomplete = books.stdin().begun();
  }

  /** A new reader gets all from the start. */
  void readBy(Worker worker, long key) {
    if (job.plan().workflow().attended()) {
      reader = Optional.of(new Reader(worker, key));
      kept.reversed().forEach(unsent::addFirst);
      kept.clear();
      bytes = 0;
      // An earlier coordinator may have had the whole of an empty input.
      if (books.stdin().ended() && !books.stdin().begun()) {
        unsent.add(END);
      }
    }
  }

  /** Goes on from a predecessor, with the reader that it had. */
  void resume(Optional<Worker> worker, long key) {
    worker.ifPresent(present -> readBy(present, key));
  }

  /** The job's end, if a new reader could not be given what an earlier one has read. */
  Optional<Outcome> lossOnRestart() {
    String message =
        "the program cannot start again, because it has read standard input that was not kept: a launcher keeps up to "
            + (MOST_KEPT_BYTES >> 20)
            + " MiB, and loses it with its pod";
    return incomplete
        ? Optional.of(new Outcome(Outcome.GENERAL_FAILURE, "InputLost", message))
        : Optional.empty();
  }

  void offer(Input input, Runnable whenTaken) {
    untaken.put(input.id(), whenTaken);
    unsent.add(input);
  }

  void taken(long id) {
    Optional.ofNullable(untaken.remove(id)).ifPresent(Runnable::run);
  }

  void settle() {
    while (reader.isPresent() && !unsent.isEmpty() && isOnRecord(unsent.getFirst())) {
      Input input = unsent.remove();
      reader.get().worker().order(new Chore.Feed(reader.get().key(), input));
      keep(input);
    }
  }

  private boolean isOnRecord(Input input) {
    Ledger.Stdin state = books.stdin();
    boolean begins = input.data().size() > 0 && !state.ended();
    Ledger.Stdin next = new Ledger.Stdin(state.begun() || begins, state.ended() || input.last());
    if (!next.equals(state)) {
      books.recordStdin(next);
      awaitedReport = books.nextReport();
    }
    return books.isCommitted(awaitedReport);
  }

  private void keep(Input input) {
    if (kept.isEmpty() || (kept.getLast().id() != input.id() && !kept.getLast().last())) {
      bytes += input.data().size();
      kept.add(input);
    }
    if (bytes > MOST_KEPT_BYTES) {
      incomplete = true;
      kept.clear();
    }
  }
}
