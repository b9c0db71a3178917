package dev.anole.runtime.job;

import static java.util.Objects.requireNonNull;

import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.Fact;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.Publication;
import dev.anole.runtime.message.Request;
import dev.anole.runtime.model.RankId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What ranks make known to one another: published names, and the addresses of ranks. */
final class Directory {
  static final int MOST_NAMES = 100_000;

  private record Entry(long fact, Publication name, boolean readOnce) {}

  private final Chronicle chronicle;
  private final Worlds worlds;
  private final Handshakes handshakes;

  /** Several clients of one port each publish the same read-once key, so those queue up. */
  private final Map<String, Deque<Entry>> entries = new HashMap<>();

  private final List<Asked<Request.Lookup>> lookups = new ArrayList<>();
  private final List<Asked<Request.AddressOf>> addressRequests = new ArrayList<>();

  Directory(Chronicle chronicle, Worlds worlds, Handshakes handshakes) {
    this.chronicle = chronicle;
    this.worlds = worlds;
    this.handshakes = handshakes;
    chronicle.all(Fact.Published.class).forEach(this::enter);
  }

  private void enter(long number, Fact.Published fact) {
    entries
        .computeIfAbsent(fact.name().key(), _ -> new ArrayDeque<>())
        .add(new Entry(number, fact.name(), fact.readOnce()));
  }

  Answer publish(Request.Publish request) {
    if (entries.size() + request.names().size() > MOST_NAMES) {
      return new Answer.Denied(Answer.Reason.NO_ROOM);
    }
    if (!request.readOnce()
        && request.names().stream().anyMatch(name -> entries.containsKey(name.key()))) {
      return new Answer.Denied(Answer.Reason.DUPLICATE);
    }
    for (Publication name : request.names()) {
      Fact.Published fact = new Fact.Published(name, request.readOnce());
      enter(chronicle.add(fact), fact);
      handshakes.published(name);
    }
    return new Answer.Done();
  }

  Answer unpublish(Request.Unpublish request) {
    Collection<String> keys = request.keys().isEmpty() ? entries.keySet() : request.keys();
    boolean any = withdraw(List.copyOf(keys), request.publisher()::equals);
    return any || request.keys().isEmpty()
        ? new Answer.Done()
        : new Answer.Denied(Answer.Reason.NOT_FOUND);
  }

  /** Frees the lasting names of lost ranks, for their replacements to publish again. */
  void withdrawNamesOf(List<Rank> lost) {
    Set<RankId> ids = lost.stream().map(rank -> rank.id).collect(Collectors.toSet());
    List<String> lasting =
        entries.keySet().stream()
            .filter(key -> !requireNonNull(entries.get(key)).getFirst().readOnce())
            .toList();
    withdraw(lasting, ids::contains);
  }

  void lookUp(Asked<Request.Lookup> asked) {
    lookups.add(asked);
  }

  void findAddress(Asked<Request.AddressOf> asked) {
    addressRequests.add(asked);
  }

  void settle(long now) {
    lookups.removeIf(asked -> answerLookup(asked, now));
    addressRequests.removeIf(this::answerAddress);
  }

  private boolean answerLookup(Asked<Request.Lookup> asked, long now) {
    Request.Lookup lookup = asked.request();
    for (String key : lookup.keys()) {
      Optional<Answer> standIn = handshakes.standIn(lookup.asker(), key);
      if (standIn.isPresent()) {
        asked.answer(standIn.get());
        return true;
      }
    }
    if (!worlds.isAlive(lookup.asker())) {
      asked.deny(Answer.Reason.NOT_FOUND); // It must not use up a read-once name.
      return true;
    }
    if (!entries.keySet().containsAll(lookup.keys())
        && now - asked.at() < lookup.patience().toMillis()) {
      return false;
    }
    List<Publication> found = lookup.keys().stream().flatMap(key -> read(key).stream()).toList();
    if (!found.isEmpty()) {
      asked.answer(new Answer.Found(found));
    } else {
      asked.deny(lookup.patience().isZero() ? Answer.Reason.NOT_FOUND : Answer.Reason.TIMED_OUT);
    }
    return true;
  }

  private Optional<Publication> read(String key) {
    Deque<Entry> queue = entries.get(key);
    if (queue == null) {
      return Optional.empty();
    }
    Entry entry = queue.getFirst();
    if (entry.readOnce()) {
      chronicle.retract(queue.remove().fact());
    }
    if (queue.isEmpty()) {
      entries.remove(key);
    }
    handshakes.found(key);
    return Optional.of(entry.name());
  }

  private boolean withdraw(List<String> keys, Predicate<RankId> publishers) {
    boolean any = false;
    for (String key : keys) {
      Deque<Entry> queue = entries.getOrDefault(key, new ArrayDeque<>());
      for (Entry entry : List.copyOf(queue)) {
        if (publishers.test(entry.name().publisher())) {
          any = true;
          queue.remove(entry);
          chronicle.retract(entry.fact());
        }
      }
      if (queue.isEmpty()) {
        entries.remove(key);
      }
    }
    return any;
  }

  private boolean answerAddress(Asked<Request.AddressOf> asked) {
    Rank owner = worlds.find(asked.request().owner());
    if (owner != null && owner.address != null) {
      asked.from().order(new Order.Reply(asked.id(), new Answer.Data(owner.address)));
    } else if (owner != null && owner.isAlive()) {
      return false;
    } else {
      asked.deny(Answer.Reason.NOT_FOUND);
    }
    return true;
  }
}
