package dev.anole.operator;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/** Requests that start in the order given and overlap, within a bound. */
final class Batch {
  static final int MOST_AT_ONCE = 16;

  private final Semaphore places = new Semaphore(MOST_AT_ONCE);
  private final List<CompletableFuture<Void>> requests = new ArrayList<>();

  /** Waits for a free place. */
  void start(Runnable request) {
    places.acquireUninterruptibly();
    requests.add(
        CompletableFuture.runAsync(request, Thread::startVirtualThread)
            .whenComplete((_, _) -> places.release()));
  }

  /** Waits for all, and then throws if any has failed. */
  void finish() {
    CompletableFuture.allOf(requests.toArray(CompletableFuture<?>[]::new)).join();
  }
}
