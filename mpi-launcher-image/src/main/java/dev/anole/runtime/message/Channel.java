package dev.anole.runtime.message;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/**
 * One end's record of a conversation that outlives its connections: what it must send again, and
 * how much it has had. Both ends count, so messages carry no numbers of their own.
 */
public final class Channel<T> {
  private final Deque<T> unacknowledged = new ArrayDeque<>();
  private long acknowledged;
  private long received;

  public void keep(T sent) {
    unacknowledged.add(sent);
  }

  /** The peer has had {@code count} messages in all. */
  public void acknowledge(long count) {
    acknowledge(count, _ -> {});
  }

  /** As {@link #acknowledge(long)}, and passes on the messages for which that is news. */
  public void acknowledge(long count, Consumer<T> arrived) {
    for (; acknowledged < count && !unacknowledged.isEmpty(); acknowledged++) {
      arrived.accept(unacknowledged.remove());
    }
  }

  public List<T> unacknowledged() {
    return List.copyOf(unacknowledged);
  }

  public void countReceived() {
    received++;
  }

  public long received() {
    return received;
  }
}
