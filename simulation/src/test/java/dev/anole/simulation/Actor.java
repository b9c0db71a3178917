package dev.anole.simulation;

import java.util.ArrayList;
import java.util.List;

/** A process: it does nothing while it is frozen, nor after it has died. */
abstract class Actor {
  final Clock clock;
  final Node node;
  final List<Line> lines = new ArrayList<>();
  boolean alive = true;
  long frozenUntil;

  Actor(Clock clock, Node node) {
    this.clock = clock;
    this.node = node;
  }

  /** Takes a connection that another process has opened. */
  abstract void accept(Line line);

  final void after(long millis, Runnable action) {
    clock.after(millis, () -> whenAwake(action));
  }

  final void every(long millis, Runnable action) {
    after(
        millis,
        () -> {
          action.run();
          every(millis, action);
        });
  }

  final boolean isFrozen() {
    return clock.now() < Math.max(frozenUntil, node.frozenUntil);
  }

  /** What it had queued to send may go with it. */
  void die() {
    alive = false;
    for (Line line : List.copyOf(lines)) {
      line.abandon();
    }
  }

  private void whenAwake(Runnable action) {
    if (alive && isFrozen()) {
      after(Math.max(frozenUntil, node.frozenUntil) - clock.now(), action);
    } else if (alive) {
      action.run();
    }
  }
}
