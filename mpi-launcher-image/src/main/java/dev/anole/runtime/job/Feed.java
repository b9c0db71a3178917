package dev.anole.runtime.job;

import dev.anole.protocol.door.Input;
import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.Progress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Passes standard input to rank 0 or the script, and keeps it so that a restart can read it again.
 */
final class Feed {
  static final int MOST_KEPT_BYTES = 8 << 20;

  private static final Input END = new Input(1, Bytes.EMPTY, true, false);

  private record Reader(Worker worker, long key) {}

  private final Context job;
  private final Journal journal;
  private final List<Input> kept = new ArrayList<>();
  private final Map<Long, Runnable> untaken = new HashMap<>();
  private Optional<Reader> reader = Optional.empty();
  private Optional<Input> latest = Optional.empty();
  private long bytes;

  /** Whether some of what has been read is not kept. */
  private boolean incomplete;

  Feed(Context job) {
    this.job = job;
    journal = job.journal();
  }

  /** A new reader gets all from the start. */
  void readBy(Worker worker, long key) {
    if (job.plan().workflow().attended()) {
      reader = Optional.of(new Reader(worker, key));
      kept.forEach(this::send);
      if (journal.progress().input().ended()) {
        send(END);
      }
    }
  }

  /** Goes on from a predecessor, with the reader that it had. */
  void resume(Optional<Worker> worker, long key) {
    List<Input> early = List.copyOf(kept);
    incomplete = journal.progress().input().begun();
    reader = worker.map(present -> new Reader(present, key));
    early.forEach(this::send);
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
    Progress.InputState state = journal.progress().input();
    if (state.ended() && latest.isPresent() && latest.get().id() != input.id()) {
      taken(input.id()); // From a client that has attached after the end.
      return;
    }
    if (!latest.equals(Optional.of(input))) {
      bytes += input.data().size();
      kept.add(input);
      latest = Optional.of(input);
      if (bytes > MOST_KEPT_BYTES && reader.isPresent()) {
        incomplete = true;
        kept.clear();
      }
    }
    send(input);
  }

  void taken(long id) {
    Optional.ofNullable(untaken.remove(id)).ifPresent(Runnable::run);
  }

  private void send(Input input) {
    reader.ifPresent(
        to -> {
          Progress.InputState state = journal.progress().input();
          Progress.InputState next =
              new Progress.InputState(
                  state.begun() || input.data().size() > 0, state.ended() || input.last());
          if (!next.equals(state)) {
            journal.advance(journal.progress().withInput(next));
          }
          to.worker().order(new Chore.Feed(to.key(), input));
        });
  }
}
