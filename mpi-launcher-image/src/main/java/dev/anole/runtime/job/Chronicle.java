package dev.anole.runtime.job;

import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Fact;
import dev.anole.runtime.message.Order;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * The {@link Fact}s of the running attempt, of which every agent has a copy.
 *
 * <p>An agent that is told anything is told all that has been decided so far, in one order. So the
 * latest copy among the agents explains whatever any of them has done, and a new coordinator can go
 * on from it.
 */
final class Chronicle {
  /** Numbers start with the epoch, so that a later coordinator's are the higher ones. */
  private static final int BITS_BELOW_EPOCH = 40;

  /** What one agent has been sent. */
  private static final class Copy {
    final List<Long> toRetract = new ArrayList<>();
    long version;
  }

  private record Unconfirmed(long number, List<Worker> askers) {}

  private final NavigableMap<Long, Fact> facts = new TreeMap<>();
  private final Map<Worker, Copy> copies = new LinkedHashMap<>();
  private final Set<Worker> due = new LinkedHashSet<>();
  private final Deque<Unconfirmed> answers = new ArrayDeque<>();
  private boolean allDue;
  private long version;

  Chronicle(int epoch) {
    version = firstNumberOf(epoch);
  }

  static long firstNumberOf(int epoch) {
    return (long) epoch << BITS_BELOW_EPOCH;
  }

  void admit(Worker newcomer) {
    copies.put(newcomer, new Copy());
    due.add(newcomer);
  }

  void drop(Worker gone) {
    copies.remove(gone);
  }

  /** Returns the fact's number. */
  long add(Fact fact) {
    facts.put(++version, fact);
    allDue |= concernsAll(fact);
    return version;
  }

  /** Does nothing if there is no such fact. */
  void retract(long number) {
    Fact fact = facts.remove(number);
    if (fact != null) {
      version++;
      allDue |= concernsAll(fact);
      for (Copy copy : copies.values()) {
        if (copy.version >= number) {
          copy.toRetract.add(number);
        }
      }
    }
  }

  long replace(long number, Fact fact) {
    retract(number);
    return add(fact);
  }

  void answer(Collection<? extends Asked<?>> asked, Answer answer) {
    long number = add(new Fact.Answered(asked.stream().map(Asked::ticket).toList(), answer));
    List<Worker> askers = asked.stream().map(Asked::from).toList();
    answers.add(new Unconfirmed(number, askers));
    due.addAll(askers);
  }

  /** The facts of one kind, by number. */
  <F extends Fact> Map<Long, F> all(Class<F> kind) {
    Map<Long, F> found = new LinkedHashMap<>();
    facts.forEach(
        (number, fact) -> {
          if (kind.isInstance(fact)) {
            found.put(number, kind.cast(fact));
          }
        });
    return found;
  }

  /** Ends the attempt. Returns the version for the {@link Order.StopRanks} that all must get. */
  long clear() {
    facts.clear();
    answers.clear();
    version++;
    for (Copy copy : copies.values()) {
      copy.version = version;
      copy.toRetract.clear();
    }
    return version;
  }

  /** Goes on from the latest of the agents' copies. */
  void adopt(Event.Account latest, Map<Worker, Event.Account> accounts) {
    latest.facts().forEach(numbered -> facts.put(numbered.number(), numbered.fact()));
    copies.forEach(
        (worker, copy) -> {
          Event.Account account = accounts.get(worker);
          copy.version = account == null ? 0 : account.version();
          if (account != null) {
            account.facts().stream()
                .map(Fact.Numbered::number)
                .filter(number -> !facts.containsKey(number))
                .forEach(copy.toRetract::add);
          }
        });
    all(Fact.Answered.class)
        .keySet()
        .forEach(number -> answers.add(new Unconfirmed(number, List.copyOf(copies.keySet()))));
    allDue = true;
  }

  /** Brings up to date every agent that has something to act on. */
  void spread() {
    while (!answers.isEmpty() && isConfirmed(answers.getFirst())) {
      retract(answers.remove().number());
    }
    for (Worker worker : allDue ? copies.keySet() : due) {
      Copy copy = copies.get(worker);
      if (copy != null && copy.version < version) {
        update(worker, copy);
      }
    }
    due.clear();
    allDue = false;
  }

  private void update(Worker worker, Copy copy) {
    List<Fact.Numbered> added = new ArrayList<>();
    facts
        .tailMap(copy.version, false)
        .forEach((number, fact) -> added.add(new Fact.Numbered(number, fact)));
    // With nothing to say, the agent's version must stay: it may be the latest of an earlier epoch.
    if (!facts.isEmpty() || !copy.toRetract.isEmpty()) {
      worker.order(new Order.Learn(version, added, List.copyOf(copy.toRetract)));
      copy.version = version;
      copy.toRetract.clear();
    }
  }

  private boolean isConfirmed(Unconfirmed answer) {
    return answer.askers().stream()
        .allMatch(asker -> !copies.containsKey(asker) || asker.confirmedVersion >= answer.number());
  }

  /** The other facts reach an agent along with the next that does concern it. */
  private static boolean concernsAll(Fact fact) {
    return !(fact instanceof Fact.Answered
        || fact instanceof Fact.Published
        || fact instanceof Fact.Handshake
        || fact instanceof Fact.WiredUp);
  }
}
