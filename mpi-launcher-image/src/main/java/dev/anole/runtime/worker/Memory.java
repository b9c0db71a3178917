package dev.anole.runtime.worker;

import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Fact;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.Progress;
import dev.anole.runtime.message.Tidings;
import dev.anole.runtime.model.WorldId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What an agent keeps for the next coordinator: the facts, and its own events that still matter.
 */
final class Memory {
  private final int worker;
  private final Map<Long, Fact> facts = new LinkedHashMap<>();
  private final Map<WorldId, List<Event>> aboutRanks = new LinkedHashMap<>();
  private final Map<Long, Event.Ask> unanswered = new LinkedHashMap<>();
  private final Deque<Event.Output> unwritten = new ArrayDeque<>();
  private final Deque<Event.Output> unwrittenOfErrands = new ArrayDeque<>();
  private Optional<Tidings.Situation> situation = Optional.empty();
  private Optional<Progress> progress = Optional.empty();
  private final Set<Event> goodbyes = new LinkedHashSet<>();
  private long version;
  private int attempt;

  Memory(int worker) {
    this.worker = worker;
  }

  void told(Event event) {
    switch (event) {
      case Event.AboutRanks news -> {
        List<Event> earlier = aboutRanks.get(news.world());
        if (earlier != null) {
          earlier.add(news);
        }
      }
      case Event.Ask ask -> unanswered.put(ask.id(), ask);
      case Event.Output output -> unwritten(output.rank().isErrand()).add(output);
      case Tidings.Situation latest -> situation = Optional.of(latest);
      case Event.Evicted _, Event.Farewell _ -> goodbyes.add(event);
      case Event.RanksStopped _ -> unanswered.clear();
      case Event.Present _, Event.Account _, Tidings _ -> {}
    }
  }

  void ordered(Order order) {
    switch (order) {
      case Order.Learn news -> learn(news);
      case Order.Reply reply -> unanswered.remove(reply.request());
      case Order.OutputWritten(boolean ofErrand, long number) -> {
        Deque<Event.Output> waiting = unwritten(ofErrand);
        while (!waiting.isEmpty() && waiting.getFirst().number() <= number) {
          waiting.remove();
        }
      }
      case Chore.Advance(Progress next) ->
          progress =
              progress
                  .filter(known -> known.version() > next.version())
                  .or(() -> Optional.of(next));
      case Order.StopRanks stop -> {
        version = stop.version();
        facts.clear();
        aboutRanks.clear();
      }
      case Order.Leave _ -> goodbyes.add(new Event.Evicted());
      case Order.RollCall _, Chore _ -> {}
    }
  }

  /** All that a new coordinator is to hear first. */
  List<Event> recount() {
    List<Event> events = new ArrayList<>();
    progress.map(Tidings.Recalled::new).ifPresent(events::add);
    situation.ifPresent(events::add);
    events.addAll(unwrittenOfErrands);
    events.addAll(unwritten);
    aboutRanks.values().forEach(events::addAll);
    events.addAll(unanswered.values());
    List<Fact.Numbered> numbered = new ArrayList<>();
    facts.forEach((number, fact) -> numbered.add(new Fact.Numbered(number, fact)));
    events.add(new Event.Account(attempt, version, numbered, !goodbyes.isEmpty()));
    events.addAll(goodbyes);
    return events;
  }

  private Deque<Event.Output> unwritten(boolean ofErrand) {
    return ofErrand ? unwrittenOfErrands : unwritten;
  }

  private void learn(Order.Learn news) {
    version = news.version();
    for (long number : news.retracted()) {
      if (facts.remove(number) instanceof Fact.Launched launched) {
        aboutRanks.remove(launched.world().id());
      }
    }
    for (Fact.Numbered added : news.added()) {
      facts.put(added.number(), added.fact());
      if (added.fact() instanceof Fact.Launched launched) {
        attempt = launched.world().id().attempt();
        aboutRanks.put(launched.world().id(), new ArrayList<>());
      } else if (added.fact() instanceof Fact.Answered answered) {
        answered.requestsOf(worker).forEach(unanswered::remove);
      }
    }
  }
}
