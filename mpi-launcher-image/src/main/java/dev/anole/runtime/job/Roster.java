package dev.anole.runtime.job;

import dev.anole.protocol.plan.Grant;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Pool;
import dev.anole.runtime.job.Worker.Standing;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.ToAgent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The workers that a job holds. Changing it is how the job asks for workers and returns them. */
final class Roster {
  /** A new spare is ordered a little late, so that its start does not slow the repair down. */
  private static final long REFILL_DELAY_MILLIS = 1000;

  private static final long LONGEST_REFILL_DELAY_MILLIS = 60_000;

  /** How long a worker that a spawn added stays without ranks before it is handed back. */
  static final Duration IDLE_LIMIT = Duration.ofSeconds(10);

  private final JobPlan plan;
  private final Books books;
  private final Chronicle chronicle;
  private final Surroundings outside;
  private final Map<Integer, Worker> workers = new TreeMap<>();
  private long refillAt;
  private long refillDelay = REFILL_DELAY_MILLIS;

  Roster(JobPlan plan, List<Grant> grants, Books books, Chronicle chronicle, Surroundings outside) {
    this.chronicle = chronicle;
    this.plan = plan;
    this.books = books;
    this.outside = outside;
    grants.stream().filter(grant -> grant.number() >= books.firstWorker()).forEach(this::add);
  }

  @Nullable Worker find(int number) {
    return workers.get(number);
  }

  /** A copy, in the order of their numbers. */
  List<Worker> all() {
    return List.copyOf(workers.values());
  }

  /** The pool's workers that count toward its size. */
  List<Worker> working(Pool pool) {
    return staying(pool, false);
  }

  /** Counts among the pool's workers that are not spares, be they staying or not. */
  int count(Pool pool, Predicate<Worker> chosen) {
    return (int)
        workers.values().stream()
            .filter(
                worker ->
                    worker.pool.name().equals(pool.name()) && !worker.spare && chosen.test(worker))
            .count();
  }

  /** Those that are being taken away, and have not been told to leave yet. */
  List<Worker> evicted() {
    return workers.values().stream()
        .filter(worker -> worker.evicted && worker.standing == Standing.JOINED)
        .toList();
  }

  /** Whether a worker has been silent for so long that its ranks may be paused or dead. */
  boolean anyQuiet() {
    return workers.values().stream().anyMatch(this::isQuiet);
  }

  boolean isQuiet(Worker worker) {
    return worker.standing != Standing.ORDERED
        && worker.silence.millis(outside.now()) > plan.limits().workerLease().toMillis() / 2;
  }

  boolean anyEvicted() {
    return workers.values().stream().anyMatch(worker -> worker.evicted);
  }

  /** Puts {@code count} more workers to work: warm spares, then starting ones, then new ones. */
  void enlist(Pool pool, int count) {
    enlist(pool, count, false);
  }

  /** As {@link #enlist}, but they go back if they turn out not to be needed. */
  void enlistStandIns(Pool pool, int count) {
    enlist(pool, count, true);
  }

  private void enlist(Pool pool, int count, boolean standIn) {
    if (count <= 0) {
      return;
    }
    List<Worker> spares = new ArrayList<>(staying(pool, true));
    // A spare may be on the very node whose loss is being made good.
    spares.removeIf(this::isQuiet);
    spares.sort(Comparator.comparing(spare -> spare.standing != Standing.JOINED));
    for (int i = 0; i < count; i++) {
      Worker worker = i < spares.size() ? spares.get(i) : order(pool, false);
      worker.spare = false;
      worker.standIn = standIn;
      worker.idleSince = outside.now();
    }
    refillAt = Math.max(refillAt, outside.now() + REFILL_DELAY_MILLIS);
  }

  void refillSpares() {
    if (outside.now() < refillAt) {
      return;
    }
    for (Pool pool : plan.pools()) {
      for (int held = staying(pool, true).size(); held < pool.spares(); held++) {
        order(pool, true);
      }
    }
  }

  /**
   * Hands back idle workers beyond the starting size, unused stand-ins, and those that never came.
   */
  void releaseIdle(Predicate<Worker> needed, Consumer<Worker> released) {
    for (Pool pool : plan.pools()) {
      List<Worker> working = working(pool);
      int surplus = working.size() - pool.workers();
      for (Worker worker : working.reversed()) {
        boolean idle =
            worker.busySlots == 0 && outside.now() - worker.idleSince >= IDLE_LIMIT.toMillis();
        if (idle && !needed.test(worker) && (surplus > 0 || worker.standIn || !worker.hasAgent())) {
          surplus--;
          books.note(
              "WorkerReleased", worker.name + " is no longer needed", List.of(worker.seat("")));
          release(worker);
          released.accept(worker);
        }
      }
    }
  }

  /** Lets a worker go. One with an agent stays on the roster until its farewell. */
  void release(Worker worker) {
    release(worker, worker.evicted);
  }

  /** In haste, it does not save its output files. */
  void release(Worker worker, boolean inHaste) {
    if (worker.standing == Standing.JOINED) {
      worker.standing = Standing.LEAVING;
      worker.order(new Order.Leave(inHaste));
    } else if (worker.standing != Standing.LEAVING) {
      remove(worker);
    }
  }

  void remove(Worker worker) {
    workers.remove(worker.number);
    chronicle.drop(worker);
    outside.send(worker.number, new ToAgent.Dismissed());
    if (worker.spare) {
      // Spares that never come up must not be ordered in a tight loop.
      refillDelay =
          worker.standing == Standing.ORDERED
              ? Math.min(2 * refillDelay, LONGEST_REFILL_DELAY_MILLIS)
              : REFILL_DELAY_MILLIS;
      refillAt = outside.now() + refillDelay;
    }
  }

  /** What the resource manager should provide. */
  List<Grant> grants() {
    List<Grant> grants = new ArrayList<>();
    for (Worker worker : workers.values()) {
      if (worker.standing != Standing.CONDEMNED) {
        boolean joined = worker.standing != Standing.ORDERED;
        grants.add(new Grant(worker.number, worker.pool.name(), worker.spare, joined));
      }
    }
    return grants;
  }

  private List<Worker> staying(Pool pool, boolean spare) {
    List<Worker> found = new ArrayList<>();
    for (Worker worker : workers.values()) {
      if (worker.pool.name().equals(pool.name()) && worker.spare == spare && worker.isStaying()) {
        found.add(worker);
      }
    }
    return found;
  }

  private Worker order(Pool pool, boolean spare) {
    return add(new Grant(books.nextWorker(), pool.name(), spare, false));
  }

  private Worker add(Grant grant) {
    Worker worker = new Worker(grant, plan, outside);
    workers.put(worker.number, worker);
    books.reserveWorker(worker.number);
    return worker;
  }
}
