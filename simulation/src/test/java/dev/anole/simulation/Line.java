package dev.anole.simulation;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** One end of a TCP connection: frames arrive in order, and wait while the path is broken. */
final class Line {
  private static final Object HANG_UP = new Object();
  private static final int CONNECT_TIMEOUT_MILLIS = 2000;

  final Actor owner;
  Line far;
  Consumer<Object> onFrame = _ -> {};
  Runnable onEnd = () -> {};
  private final Deque<Object> inbound = new ArrayDeque<>();
  private boolean open = true;
  private boolean pumping;
  private long lastHeard;

  private Line(Actor owner) {
    this.owner = owner;
    lastHeard = owner.clock.now();
    owner.lines.add(this);
  }

  /** The target may be null, for an address at which nothing has ever listened. */
  static void dial(Actor from, Actor to, Consumer<Line> connected, Runnable failed) {
    from.after(
        from.clock.between(2, 15),
        () -> {
          if (to == null || !from.node.reaches(to.node) || to.isFrozen()) {
            from.after(CONNECT_TIMEOUT_MILLIS, failed);
          } else if (!to.alive) {
            from.after(from.clock.between(10, 500), failed);
          } else {
            Line near = new Line(from);
            near.far = new Line(to);
            near.far.far = near;
            to.accept(near.far);
            connected.accept(near);
          }
        });
  }

  void send(Object frame) {
    if (open) {
      far.inbound.add(frame);
      far.pumpAfter(owner.clock.chance(3) ? owner.clock.between(5, 80) : owner.clock.between(0, 2));
    }
  }

  /** Ends the connection after this much silence, as a read timeout does. */
  void giveUpAfter(long millis) {
    owner.after(
        Math.max(1, lastHeard + millis - owner.clock.now()),
        () -> {
          if (open && owner.clock.now() - lastHeard >= millis) {
            fail();
          } else if (open) {
            giveUpAfter(millis);
          }
        });
  }

  void close() {
    send(HANG_UP);
    open = false;
    owner.lines.remove(this);
  }

  /** Closes, and lets the owner know. */
  void fail() {
    if (open) {
      close();
      onEnd.run();
    }
  }

  /** Closes, and may lose the last of what was sent. */
  void abandon() {
    while (!far.inbound.isEmpty() && owner.clock.chance(60)) {
      far.inbound.removeLast();
    }
    close();
  }

  private void pumpAfter(long millis) {
    if (!pumping && open) {
      pumping = true;
      owner.after(millis, this::pump);
    }
  }

  private void pump() {
    pumping = false;
    if (!owner.node.reaches(far.owner.node)) {
      pumpAfter(owner.clock.between(200, 1500));
      return;
    }
    Object frame = inbound.poll();
    if (!open || frame == null) {
      return;
    }
    lastHeard = owner.clock.now();
    if (!inbound.isEmpty()) {
      pumpAfter(owner.clock.between(0, 1));
    }
    if (frame.equals(HANG_UP)) {
      fail();
    } else {
      onFrame.accept(frame);
    }
  }
}
