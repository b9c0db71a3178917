package dev.anole.runtime.agent;

import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.files.Transfer;
import dev.anole.protocol.files.Trouble;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.link.Link;
import dev.anole.runtime.files.FileRequest;
import dev.anole.runtime.message.StoreWire;
import dev.anole.runtime.startup.Daemons;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Sends a worker's output files to the store: on request, whenever the worker falls idle, and a
 * last time before it leaves. Only files that have changed travel. No call blocks.
 */
final class Saver {
  /** Ranks that are about to be restarted have no results yet. */
  private static final Duration IDLE_FIRST = Duration.ofSeconds(1);

  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);

  private record Round(
      long activity,
      boolean idle,
      boolean last,
      boolean principal,
      int attempt,
      Optional<Endpoint> store,
      List<Consumer<String>> askers) {}

  private final int worker;
  private final String name;
  private final Workspace workspace;
  private final Runnable whenDone;
  private final List<Consumer<String>> askers = new ArrayList<>();
  private Optional<Endpoint> store = Optional.empty();

  /** Grows whenever there may be new files. */
  private long activity;

  private long dueAt = Long.MAX_VALUE;
  private long giveUpAt = Long.MAX_VALUE;
  private int attempt;
  private boolean idle = true;
  private boolean principal;
  private boolean done;
  private boolean hasSent;

  Saver(int worker, String name, Workspace workspace, Runnable whenDone) {
    this.worker = worker;
    this.name = name;
    this.workspace = workspace;
    this.whenDone = whenDone;
    Daemons.start("saver", this::run);
  }

  synchronized void storeAt(Endpoint address) {
    store = Optional.of(address);
  }

  synchronized void inAttempt(int latest) {
    attempt = latest;
  }

  synchronized void setPrincipal(boolean isPrincipal) {
    if (isPrincipal && !principal) {
      changed();
    }
    principal = isPrincipal;
  }

  /** Whether no rank, hook or script runs here. */
  synchronized void setIdle(boolean isIdle) {
    if (idle != isIdle) {
      idle = isIdle;
      changed();
    }
  }

  /** The asker gets the problem, or the empty string. */
  synchronized void saveNow(Consumer<String> asker) {
    askers.add(asker);
    notifyAll();
  }

  /** Returns whether the last saving is over. */
  synchronized boolean finish() {
    if (!isLeaving()) {
      dueAt = Agent.clock();
      giveUpAt = dueAt + StoreWire.PATIENCE.toMillis();
      notifyAll();
    }
    return done;
  }

  private boolean isLeaving() {
    return giveUpAt != Long.MAX_VALUE;
  }

  private void changed() {
    activity++;
    workspace.situations().saved(false, "");
    if (!isLeaving()) {
      dueAt = idle ? Agent.clock() + IDLE_FIRST.toMillis() : Long.MAX_VALUE;
    }
    notifyAll();
  }

  private void run() throws InterruptedException {
    while (true) {
      Round round = awaitRound();
      try {
        save(round);
        ended(round, "", false);
      } catch (IOException e) {
        ended(round, Trouble.describe(e), e instanceof Transfer.Refusal);
      }
    }
  }

  private synchronized Round awaitRound() throws InterruptedException {
    while (askers.isEmpty() && Agent.clock() < dueAt) {
      wait(dueAt == Long.MAX_VALUE ? 0 : Math.max(1, dueAt - Agent.clock()));
    }
    dueAt = Long.MAX_VALUE;
    Round round =
        new Round(activity, idle, isLeaving(), principal, attempt, store, List.copyOf(askers));
    askers.clear();
    return round;
  }

  private void save(Round round) throws IOException {
    // A worker on which nothing has run may share its working directory with those on which it has.
    Manifest files =
        round.activity() == 0 ? Manifest.EMPTY : workspace.outputs().find(round.principal());
    if (files.entries().isEmpty() && !hasSent) {
      return;
    }
    Endpoint address = round.store().orElseThrow(() -> new IOException("the store is not there"));
    try (Link<FileRequest, FileRequest> link =
        workspace
            .links()
            .open(
                address, new FileRequest.PutOutput(worker, name, round.attempt(), round.last()))) {
      hasSent = true;
      Transfer.send(link.as(FileRequest.WIRE), files, workspace.outputs()::fileOf, _ -> {});
    }
  }

  private synchronized void ended(Round round, String problem, boolean refused) {
    round.askers().forEach(asker -> asker.accept(problem));
    boolean isCurrent = round.idle() && round.activity() == activity;
    if (problem.isEmpty() && isCurrent) {
      workspace.situations().saved(true, "");
    }
    if (round.last() && (problem.isEmpty() ? isCurrent : refused || Agent.clock() >= giveUpAt)) {
      workspace.situations().saved(problem.isEmpty(), problem);
      done = true;
      whenDone.run();
    } else if (round.last() || (!problem.isEmpty() && !refused && isCurrent)) {
      dueAt =
          Math.min(dueAt, Agent.clock() + (problem.isEmpty() ? 0 : PAUSE_AFTER_FAILURE.toMillis()));
    }
  }
}
