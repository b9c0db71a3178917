package dev.anole.runtime.coordinator;

import static java.util.Objects.requireNonNullElse;

import dev.anole.protocol.door.Door;
import dev.anole.protocol.door.FromDoor;
import dev.anole.protocol.door.ToDoor;
import dev.anole.protocol.link.Conduit;
import dev.anole.runtime.job.Coordinator;
import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Serves the launcher's visitors, each on its own thread. */
final class LauncherDoor {
  private final LogFeed feed;
  private final Consumer<Consumer<Coordinator>> post;

  LauncherDoor(LogFeed feed, Consumer<Consumer<Coordinator>> post) {
    this.feed = feed;
    this.post = post;
  }

  void serve(Conduit<ToDoor, FromDoor> visitor, Closeable connection)
      throws IOException, InterruptedException {
    while (true) {
      ToDoor request = visitor.receive();
      if (request instanceof ToDoor.ReadLog read) {
        feed.serve(LogFeed.Kind.CLIENT, read, visitor);
        continue;
      }
      BlockingQueue<FromDoor> answers = new LinkedBlockingQueue<>();
      post.accept(coordinator -> coordinator.fromVisitor(request, answers::add));
      FromDoor answer;
      do {
        answer =
            requireNonNullElse(
                answers.poll(Door.PULSE.toMillis(), TimeUnit.MILLISECONDS), new FromDoor.Alive());
        visitor.send(answer);
      } while (answer instanceof FromDoor.Alive);
    }
  }
}
