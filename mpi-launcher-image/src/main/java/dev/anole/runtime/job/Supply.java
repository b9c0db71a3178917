package dev.anole.runtime.job;

import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.plan.Words;
import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.Holdings;
import dev.anole.runtime.message.Progress;
import dev.anole.runtime.message.Stock;
import dev.anole.runtime.message.StoreWire;
import dev.anole.runtime.message.Tidings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gets the job's files to its workers and its store. Whoever has a bundle serves it, so that it
 * spreads as a tree, and a replacement needs neither the store nor any one worker.
 */
final class Supply {
  /** How many a holder serves at once. More would only share its link, and all finish late. */
  private static final int FAN_OUT = 4;

  /** With pauses that double, these take two minutes. */
  private static final int MOST_FAILURES = 8;

  private static final long FIRST_PAUSE_MILLIS = 1000;

  /** The latest order to a worker, or to the store. */
  static final class Shipment {
    long id;
    Optional<Stock> stock = Optional.empty();
    Optional<Endpoint> source = Optional.empty();
    int failures;
    long retryAt;
  }

  private final Context job;
  private final Journal journal;
  private Optional<StoreWire.FromStore.Status> store = Optional.empty();
  private Shipment toStore = new Shipment();
  private Optional<Outcome> failure = Optional.empty();
  private boolean storeSeen;

  Supply(Context job) {
    this.job = job;
    journal = job.journal();
  }

  /** Empty while the store is not connected. */
  void storeChanged(Optional<StoreWire.FromStore.Status> status) {
    boolean moved =
        !status.map(now -> now.holdings().at()).equals(storeHoldings().map(Holdings::at));
    store = status;
    storeSeen |= status.isPresent();
    if (moved) {
      toStore = new Shipment();
      job.roster().all().forEach(this::introduceStore);
    }
  }

  void introduceStore(Worker worker) {
    if (worker.hasAgent()) {
      storeHoldings().ifPresent(holdings -> worker.order(new Chore.StoreAt(holdings.at())));
    }
  }

  boolean hasSeenStore() {
    return storeSeen;
  }

  Optional<Holdings> storeHoldings() {
    return store.map(StoreWire.FromStore.Status::holdings);
  }

  /** Whether the bundle is known to be nowhere. */
  boolean hasLost(String bundle) {
    return store.isPresent()
        && holders(bundle).isEmpty()
        && job.roster().all().stream().noneMatch(worker -> holds(worker, bundle));
  }

  boolean awaitsUpload() {
    return job.plan().workflow().upload()
        && journal.progress().base().equals(Stock.INPUT)
        && holders(Stock.INPUT).isEmpty();
  }

  /** Returns the job's end if its files cannot be had. */
  Optional<Outcome> settle() {
    Progress progress = journal.progress();
    List<Worker> needing = new ArrayList<>();
    for (Worker worker : job.roster().all()) {
      Optional<Stock> held = worker.situation.flatMap(Tidings.Situation::folder);
      boolean fetching =
          worker.situation.map(now -> now.holdings().fetched()).orElse(0L) < worker.shipment.id;
      worker.situation.ifPresent(
          now -> review(worker.shipment, now.holdings(), worker.name, !worker.spare));
      worker.stocked =
          journal.runsErrand(worker)
              || (!fetching
                  && (progress.stage() == Progress.Stage.CLOSING
                      ? held.isPresent()
                      : held.equals(Optional.of(progress.stock()))));
      if (!worker.stocked
          && !fetching
          && worker.situation.isPresent()
          && worker.standing == Worker.Standing.JOINED
          && !worker.evicted
          && !worker.mayHoldOldRanks()
          && job.now() >= worker.shipment.retryAt) {
        needing.add(worker);
      }
    }
    if (!needing.isEmpty() && progress.stage() != Progress.Stage.CLOSING) {
      needing.sort(Comparator.comparing(worker -> worker.spare));
      supply(needing, progress);
    }
    supplyStore(progress);
    if (awaitsUpload()
        && store.filter(status -> status.idle().compareTo(StoreWire.PATIENCE) > 0).isPresent()) {
      fail(
          "SandboxMissing",
          "nothing of the sandbox has been uploaded for "
              + Words.duration(StoreWire.PATIENCE)
              + "; submit the job again from the machine that has its files");
    }
    return failure;
  }

  private void supply(List<Worker> needing, Progress progress) {
    Stock stock = progress.stock();
    List<Endpoint> holders = holders(stock.bundle());
    Deque<Endpoint> free = freePlaces(holders);
    boolean inline = stock.bundle().equals(Stock.INPUT) && !job.plan().workflow().upload();
    for (Worker worker : needing) {
      Optional<Endpoint> first = Optional.empty();
      if (!inline && !holds(worker, stock.bundle())) {
        if (free.isEmpty()) {
          continue;
        }
        first = Optional.of(free.remove());
      }
      worker.order(order(worker.shipment, stock, first, holders, progress.base()));
    }
  }

  /** What a pre hook has made must outlast all workers. */
  private void supplyStore(Progress progress) {
    String bundle =
        progress.stage() == Progress.Stage.PREPARING
            ? progress.errand().map(pre -> Stock.preparedBy(pre.id())).orElse("")
            : progress.base();
    storeHoldings()
        .ifPresent(
            holdings -> {
              review(toStore, holdings, "the store", progress.stage() == Progress.Stage.PREPARING);
              if (Stock.isPrepared(bundle)
                  && !holdings.bundles().contains(bundle)
                  && toStore.stock.isEmpty()
                  && job.now() >= toStore.retryAt) {
                List<Endpoint> holders = holders(bundle);
                if (!holders.isEmpty()) {
                  job.outside()
                      .tellStore(
                          order(
                              toStore,
                              new Stock(bundle, 0),
                              Optional.of(holders.getFirst()),
                              holders,
                              bundle));
                }
              }
            });
  }

  /** After the first source come a few others, and last the store, whose files nobody changes. */
  private Chore.Fetch order(
      Shipment shipment,
      Stock stock,
      Optional<Endpoint> first,
      List<Endpoint> holders,
      String base) {
    shipment.id = journal.nextNumber();
    shipment.stock = Optional.of(stock);
    shipment.source = first;
    Set<Chore.Source> sources = new LinkedHashSet<>();
    Stream.concat(first.stream(), holders.stream().limit(FAN_OUT))
        .forEach(at -> sources.add(new Chore.Source(at, stock.bundle())));
    storeHoldings()
        .filter(holdings -> holdings.bundles().contains(base))
        .ifPresent(holdings -> sources.add(new Chore.Source(holdings.at(), base)));
    return new Chore.Fetch(shipment.id, stock, List.copyOf(sources));
  }

  private void review(Shipment shipment, Holdings holdings, String name, boolean needed) {
    if (shipment.stock.isEmpty() || holdings.fetched() < shipment.id) {
      return;
    }
    boolean outdated =
        Stock.isForStep(shipment.stock.get().bundle())
            && !shipment.stock.get().equals(journal.progress().stock());
    shipment.stock = Optional.empty();
    shipment.source = Optional.empty();
    if (holdings.problem().isEmpty() || outdated) {
      shipment.failures = 0;
      return;
    }
    String message = name + " cannot get the job's files: " + holdings.problem();
    if (shipment.failures == 1) {
      job.books().warn("FetchFailed", message);
    }
    shipment.retryAt =
        job.now() + (FIRST_PAUSE_MILLIS << Math.min(shipment.failures, MOST_FAILURES - 2));
    boolean storeMayHelp = job.plan().workflow().needsStore() && store.isEmpty();
    if (++shipment.failures >= MOST_FAILURES && needed && !storeMayHelp) {
      fail("SandboxFailed", message);
    }
  }

  /** Each holder once for every further worker that it can serve, the least busy first. */
  private Deque<Endpoint> freePlaces(List<Endpoint> holders) {
    Map<Endpoint, Integer> serving = new HashMap<>();
    job.roster()
        .all()
        .forEach(
            worker -> worker.shipment.source.ifPresent(at -> serving.merge(at, 1, Integer::sum)));
    Deque<Endpoint> free = new ArrayDeque<>();
    for (int place = 0; place < FAN_OUT; place++) {
      for (Endpoint holder : holders) {
        if (serving.getOrDefault(holder, 0) <= place) {
          free.add(holder);
        }
      }
    }
    return free;
  }

  private List<Endpoint> holders(String bundle) {
    List<Endpoint> holders = new ArrayList<>();
    for (Worker worker : job.roster().all()) {
      if (worker.standing == Worker.Standing.JOINED
          && !job.roster().isQuiet(worker)
          && holds(worker, bundle)) {
        holders.add(worker.situation.orElseThrow().holdings().at());
      }
    }
    storeHoldings()
        .filter(holdings -> holdings.bundles().contains(bundle))
        .ifPresent(holdings -> holders.add(holdings.at()));
    return holders;
  }

  private static boolean holds(Worker worker, String bundle) {
    return worker.situation.filter(now -> now.holdings().bundles().contains(bundle)).isPresent();
  }

  private void fail(String reason, String message) {
    failure = failure.or(() -> Optional.of(new Outcome(Outcome.GENERAL_FAILURE, reason, message)));
  }
}
