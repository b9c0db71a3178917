package dev.anole.runtime.agent;

import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.files.Transfer;
import dev.anole.protocol.files.Trouble;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.link.Link;
import dev.anole.runtime.files.FileRequest;
import dev.anole.runtime.message.StoreWire;
import dev.anole.runtime.message.Tidings.Saving;
import dev.anole.runtime.startup.Daemons;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Sends a worker's output files to the store: when a rank has finished, on request, and a last time
 * before the worker leaves. Only files that have changed travel. No call blocks.
 */
final class Saver {
  /** Ranks that finish together are saved together. */
  private static final long WAIT_FOR_OTHERS_MILLIS = 20;

  /** A program that spawns without end must not keep its workers listing files. */
  private static final int REST_PER_WORK = 4;

  private static final long LONGEST_REST_MILLIS = 1000;

  /** A write to a dead peer has no timeout of its own. */
  private static final Duration LONGEST_STANDSTILL = Duration.ofMinutes(5);

  private static final long NEVER = Long.MAX_VALUE;

  private record Round(
      long results, boolean last, boolean principal, int attempt, List<Consumer<String>> askers) {}

  private final int worker;
  private final String name;
  private final Workspace workspace;
  private final Runnable whenDone;
  private final List<Consumer<String>> askers = new ArrayList<>();
  private Optional<Endpoint> store = Optional.empty();
  private Optional<Link<?, ?>> link = Optional.empty();

  /** How many ranks have finished here. */
  private long results;

  private long dueAt = NEVER;
  private long restUntil = Long.MIN_VALUE;
  private long giveUpAt = NEVER;
  private int attempt;
  private boolean hasRun;
  private boolean principal;
  private boolean done;
  private boolean hasSent;
  private volatile long movedAt;

  Saver(int worker, String name, Workspace workspace, Runnable whenDone) {
    this.worker = worker;
    this.name = name;
    this.workspace = workspace;
    this.whenDone = whenDone;
    Daemons.start("saver", this::run);
    Daemons.start("saver-watch", this::watch);
  }

  synchronized void storeAt(Endpoint address) {
    if (!store.equals(Optional.of(address))) {
      store = Optional.of(address);
      link.ifPresent(Link::close);
    }
  }

  /** A process of this attempt starts here. */
  synchronized void runs(int itsAttempt) {
    attempt = itsAttempt;
    hasRun = true;
  }

  synchronized void setPrincipal(boolean isPrincipal) {
    principal = isPrincipal;
  }

  /** A rank has ended well, and will not run again if this worker is lost. */
  synchronized void rankFinished() {
    results++;
    workspace.situations().saving(Saving.RESULTS_OWED, "");
    dueAt = Math.min(dueAt, Math.max(restUntil, Agent.clock() + WAIT_FOR_OTHERS_MILLIS));
    notifyAll();
  }

  /** The asker gets the problem, or the empty string. */
  synchronized void saveNow(Consumer<String> asker) {
    askers.add(asker);
    notifyAll();
  }

  /** Nothing runs here any more. Returns whether the last saving is over. */
  synchronized boolean finish() {
    if (giveUpAt == NEVER) {
      dueAt = Agent.clock();
      giveUpAt = dueAt + StoreWire.PATIENCE.toMillis();
      notifyAll();
    }
    return done;
  }

  private void run() throws InterruptedException {
    while (true) {
      Round round = awaitRound();
      long start = Agent.clock();
      try {
        save(round);
        succeeded(round, Agent.clock() - start);
      } catch (IOException e) {
        failed(round, e);
      }
    }
  }

  private void watch() throws InterruptedException {
    while (true) {
      Thread.sleep(LONGEST_STANDSTILL.dividedBy(10));
      synchronized (this) {
        link.filter(_ -> Agent.clock() - movedAt > LONGEST_STANDSTILL.toMillis())
            .ifPresent(Link::close);
      }
    }
  }

  private synchronized Round awaitRound() throws InterruptedException {
    while (askers.isEmpty() && Agent.clock() < dueAt) {
      wait(dueAt == NEVER ? 0 : Math.max(1, dueAt - Agent.clock()));
    }
    dueAt = NEVER;
    Round round =
        new Round(
            results,
            giveUpAt != NEVER,
            principal,
            hasRun || principal ? attempt : -1,
            List.copyOf(askers));
    askers.clear();
    return round;
  }

  private void save(Round round) throws IOException {
    // A worker on which nothing has run may share its working directory with those on which it has.
    Manifest files =
        round.attempt() < 0 ? Manifest.EMPTY : workspace.outputs().find(round.principal());
    if (files.entries().isEmpty() && !hasSent) {
      return;
    }
    try (Link<FileRequest, FileRequest> open =
        workspace
            .links()
            .open(
                address(),
                new FileRequest.PutOutput(worker, name, round.attempt(), round.last()))) {
      use(Optional.of(open));
      hasSent = true;
      Transfer.send(
          open.as(FileRequest.WIRE),
          files,
          workspace.outputs()::fileOf,
          _ -> movedAt = Agent.clock());
    } finally {
      use(Optional.empty());
    }
  }

  private synchronized Endpoint address() throws IOException {
    return store.orElseThrow(() -> new IOException("the store is not there"));
  }

  private synchronized void use(Optional<Link<?, ?>> current) {
    link = current;
    movedAt = Agent.clock();
  }

  private synchronized void succeeded(Round round, long millis) {
    round.askers().forEach(asker -> asker.accept(""));
    restUntil = Agent.clock() + Math.min(REST_PER_WORK * millis, LONGEST_REST_MILLIS);
    if (round.last()) {
      end(Saving.ALL_SAVED, "");
    } else if (round.results() == results) {
      workspace.situations().saving(Saving.NOTHING_OWED, "");
    }
  }

  private synchronized void failed(Round round, IOException problem) {
    round.askers().forEach(asker -> asker.accept(Trouble.describe(problem)));
    boolean refused = problem instanceof Transfer.Refusal;
    if (round.last() && (refused || Agent.clock() >= giveUpAt)) {
      end(Saving.RESULTS_OWED, Trouble.describe(problem));
    } else if (!refused) {
      dueAt = Math.min(dueAt, Agent.clock() + LONGEST_REST_MILLIS);
    }
  }

  private void end(Saving state, String problem) {
    workspace.situations().saving(state, problem);
    done = true;
    whenDone.run();
  }
}
