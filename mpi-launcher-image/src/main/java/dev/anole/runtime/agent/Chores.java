package dev.anole.runtime.agent;

import dev.anole.protocol.link.Endpoint;
import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.Progress;
import dev.anole.runtime.startup.Daemons;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A worker's part in a job that uses files. For the agent's main thread. */
final class Chores {
  private final int worker;
  private final Workspace workspace;
  private final ErrandRunner errands;
  private final Optional<Saver> saver;
  private final BlockingQueue<Chore.Fetch> fetches = new LinkedBlockingQueue<>();
  private long version;

  Chores(int worker, Workspace workspace, ErrandRunner errands, Optional<Saver> saver) {
    this.worker = worker;
    this.workspace = workspace;
    this.errands = errands;
    this.saver = saver;
    Daemons.start(
        "fetcher",
        () -> {
          while (true) {
            workspace.fetch(fetches.take());
          }
        });
  }

  Path sandbox() {
    return workspace.sandbox();
  }

  ErrandRunner errands() {
    return errands;
  }

  Optional<Saver> saver() {
    return saver;
  }

  void attend(Chore chore) {
    switch (chore) {
      case Chore.Advance(Progress progress) -> advance(progress);
      case Chore.Fetch fetch -> fetches.add(fetch);
      case Chore.StoreAt(Endpoint store) -> saver.ifPresent(present -> present.storeAt(store));
      case Chore.Run run -> {
        saver.ifPresent(present -> present.runs(run.attempt()));
        errands.run(run);
      }
      case Chore.StepEnded end -> errands.desk().stepEnded(end);
      case Chore.Print print -> errands.desk().print(print);
      case Chore.Feed _, Chore.Inquire _ ->
          throw new IllegalArgumentException("not about files: " + chore);
    }
  }

  private void advance(Progress progress) {
    if (progress.version() > version) {
      version = progress.version();
      errands.keepOnly(progress.errand());
      saver.ifPresent(present -> present.setPrincipal(progress.principal() == worker));
    }
  }
}
