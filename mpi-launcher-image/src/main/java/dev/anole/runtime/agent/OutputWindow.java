package dev.anole.runtime.agent;

import dev.anole.protocol.link.Bytes;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.model.RankId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** Numbers a worker's output, and holds the ranks back until the coordinator has written it. */
final class OutputWindow {
  /** With this much unwritten, ranks wait. It also bounds how long a ping queues behind output. */
  static final int SIZE = 256 << 10;

  private static final int OVERHEAD_PER_MESSAGE = 128;

  private final Consumer<Event> coordinator;
  private final Deque<Event.Output> unwritten = new ArrayDeque<>();
  private long count;
  private long used;
  private boolean draining;

  OutputWindow(Consumer<Event> coordinator) {
    this.coordinator = coordinator;
  }

  synchronized void send(RankId rank, boolean stderr, Bytes text) throws InterruptedException {
    while (used >= SIZE && !draining && text.size() > 0) {
      wait();
    }
    sendNow(rank, stderr, text);
  }

  /** For rare text from a thread that must not wait. */
  synchronized void sendNow(RankId rank, boolean stderr, Bytes text) {
    if (text.size() > 0) {
      Event.Output output = new Event.Output(++count, rank, stderr, text);
      unwritten.add(output);
      used += cost(output);
      coordinator.accept(output);
    }
  }

  synchronized void written(long number) {
    while (!unwritten.isEmpty() && unwritten.getFirst().number() <= number) {
      used -= cost(unwritten.remove());
    }
    notifyAll();
  }

  /** The worker is leaving and its ranks are dead: what their pipes hold goes out at once. */
  synchronized void drain() {
    draining = true;
    notifyAll();
  }

  private static long cost(Event.Output output) {
    return output.text().size() + (long) OVERHEAD_PER_MESSAGE;
  }
}
