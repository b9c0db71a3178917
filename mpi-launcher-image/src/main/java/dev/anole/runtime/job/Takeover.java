package dev.anole.runtime.job;

import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.plan.Grant;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Fact;
import dev.anole.runtime.message.FromAgent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A new coordinator's first task: to hear every agent of its predecessor, and to go on with their
 * attempt. Meanwhile their ranks compute, and what they ask for waits.
 */
final class Takeover {

  private record Heard(Worker from, Event event) {}

  private final Context job;
  private final Map<Integer, Worker> inherited = new HashMap<>();
  private final Map<Worker, Event.Account> accounts = new LinkedHashMap<>();
  private final Set<Worker> accountDue = new HashSet<>();
  private final List<Heard> backlog = new ArrayList<>();

  /** Workers that may have had ranks, and are neither there nor known to be lost. */
  private final Set<Integer> vanished = new HashSet<>();

  /** No lease of an earlier coordinator began after this; see {@link Mandate}. */
  private long fencedAt;

  private boolean hasWitness;
  private Optional<Event.Account> latest = Optional.empty();

  Takeover(Context job) {
    this.job = job;
    fencedAt = job.now();
    job.roster().all().forEach(worker -> inherited.put(worker.number, worker));
    IntStream.range(job.books().firstWorker(), job.books().nextWorker())
        .filter(
            number ->
                !inherited.containsKey(number)
                    && !job.books().hasLost(job.plan().workerName(number)))
        .forEach(vanished::add);
  }

  void joined(Worker worker, FromAgent.Hello hello) {
    if (hello.epoch() != 0) {
      accountDue.add(worker);
    }
  }

  /** Returns the job's outcome, if the predecessor had come to one. */
  Optional<Outcome> hear(Worker from, Event event) {
    if (!(event instanceof Event.Account account)) {
      backlog.add(new Heard(from, event));
    } else if (accountDue.remove(from)) {
      accounts.put(from, account);
      job.books().catchUpWith(account.attempt());
      if (!hasWitness && !from.spare && !account.leaving()) {
        hasWitness = true;
        fencedAt = job.now();
      }
      boolean isLatest = latest.filter(other -> other.version() >= account.version()).isEmpty();
      if (isLatest) {
        latest = Optional.of(account);
        return study(account);
      }
    }
    return Optional.empty();
  }

  private Optional<Outcome> study(Event.Account account) {
    for (Fact.Numbered numbered : account.facts()) {
      if (numbered.fact() instanceof Fact.Ended(Outcome outcome)) {
        return Optional.of(outcome);
      } else if (numbered.fact() instanceof Fact.Launched launched) {
        launched.world().hosts().forEach(host -> expect(host.worker()));
      } else if (numbered.fact() instanceof Fact.Members(List<Integer> members, int nextWorker)) {
        Set<Integer> held = Set.copyOf(members);
        vanished.removeIf(number -> number < nextWorker && !held.contains(number));
      }
    }
    return Optional.empty();
  }

  /** A pod's status lags, so one that is said not to have started may have ranks. */
  private void expect(int host) {
    Worker worker = job.roster().find(host);
    if (worker != null && worker.standing == Worker.Standing.ORDERED) {
      worker.standing = Worker.Standing.EXPECTED;
    }
  }

  /**
   * Whether a worker's silence proves that its ranks are paused. If no working agent has come over,
   * the whole job may be running on behind a broken link; only the manager's word then counts.
   */
  boolean allowsVerdictOn(Worker worker) {
    if (worker.standing != Worker.Standing.EXPECTED) {
      return oldLeasesAreOver();
    }
    return oldLeasesAreOver()
        && (worker.evicted || (hasWitness && job.now() - fencedAt >= Silence.REDIAL_MILLIS));
  }

  /** Whether no rank can be running that the agents heard so far do not know of. */
  boolean isComplete() {
    boolean anyUnheard = !vanished.isEmpty();
    for (Worker worker : job.roster().all()) {
      if (accountDue.contains(worker)
          || worker.standing == Worker.Standing.EXPECTED
          || worker.standing == Worker.Standing.CONDEMNED) {
        return false;
      }
      boolean unheard =
          worker.standing == Worker.Standing.ORDERED && inherited.containsKey(worker.number);
      if (unheard && !hasWitness && !worker.spare && !worker.evicted) {
        return false; // The whole job may be running on it, out of sight.
      }
      anyUnheard |= unheard;
    }
    return !anyUnheard || oldLeasesAreOver();
  }

  /** Empty if no attempt was running, or if it cannot go on. */
  Optional<Attempt> finish() {

    Optional<Attempt> attempt =
        latest
            .filter(
                account -> account.attempt() == job.books().attempt() && !account.facts().isEmpty())
            .map(this::rebuild);
    job.books().countUnseenLosses(shortfall());
    return attempt;
  }

  private Attempt rebuild(Event.Account source) {
    job.chronicle().adopt(source, accounts);
    job.roster().all().forEach(worker -> worker.hasWorked = false);
    Map<Integer, Worker> hosts = new TreeMap<>();
    Attempt attempt = Attempt.recall(job, number -> hosts.computeIfAbsent(number, this::host));
    Set<Fact.Ticket> served = new HashSet<>();
    job.chronicle().all(Fact.Answered.class).values().forEach(done -> served.addAll(done.askers()));
    job.chronicle()
        .all(Fact.Launched.class)
        .values()
        .forEach(launched -> launched.origin().map(Fact.Origin::ticket).ifPresent(served::add));
    for (Heard heard : backlog) {
      if (!(heard.event() instanceof Event.Ask ask
          && served.contains(new Fact.Ticket(heard.from().number, ask.id())))) {
        attempt.step().handle(heard.from(), heard.event());
      }
    }
    for (Worker host : hosts.values()) {
      if (job.roster().find(host.number) == null) {
        mourn(attempt, host);
      }
    }
    return attempt;
  }

  /** A host that is gone gets a record all the same, for its ranks to point to. */
  private Worker host(int number) {
    Worker known = inherited.get(number);
    Grant grant = new Grant(number, job.plan().pools().getFirst().name(), false, true);
    Worker host = known != null ? known : new Worker(grant, job.plan(), job.outside());
    host.spare = false;
    host.standIn = false;
    host.hasWorked = true;
    return host;
  }

  private void mourn(Attempt attempt, Worker host) {

    if (host.busySlots > 0) {
      String cause = "it went while the job had no launcher";
      String description = host.name + " was lost: " + cause;
      if (!job.books().hasLost(host.name)) {
        job.books().recordLoss(host, cause, /* missed= */ true);
        job.books().warn("WorkerLost", description, List.of(host.seat("")));
      }
      host.blameless = true;
      attempt.workerLost(host, description);
    } else {
      attempt.step().workerLeft(host);
    }
  }

  /** How many of the starting workers have gone and not been replaced yet. */
  private int shortfall() {
    if (job.books().attempt() == 0) {
      return 0;
    }
    return job.plan().pools().stream()
        .mapToInt(pool -> pool.workers() - job.roster().count(pool, worker -> !worker.standIn))
        .sum();
  }

  private boolean oldLeasesAreOver() {
    return job.now() - fencedAt > job.plan().limits().workerLease().toMillis();
  }
}
