package dev.anole.client.report;

import dev.anole.client.report.Chart.Activity;
import dev.anole.client.report.Chart.Span;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The spans of one worker, or of the job as a whole, while the turns are gone through. */
final class Spans {
  /** One that has begun. {@code spawn} is as in a turn. */
  record Open(Activity activity, String label, int spawn, Instant from, int track) {
    boolean hasRanks() {
      return activity == Activity.RANKS || activity == Activity.SPAWNED;
    }
  }

  private final List<Open> open = new ArrayList<>();
  private final List<Span> closed = new ArrayList<>();

  void begin(Activity activity, String label, int spawn, Instant time) {
    BitSet taken = new BitSet();
    open.forEach(span -> taken.set(span.track()));
    open.add(new Open(activity, label, spawn, time, taken.nextClearBit(0)));
  }

  /** Returns those that it has ended. */
  List<Open> end(Predicate<Open> which, Instant time) {
    List<Open> ending = open.stream().filter(which).toList();
    open.removeAll(ending);
    for (Open span : ending) {
      Instant to = time.isBefore(span.from()) ? span.from() : time;
      closed.add(new Span(span.activity(), span.label(), span.from(), to, span.track()));
    }
    return ending;
  }

  Optional<Open> first(Predicate<Open> which) {
    return open.stream().filter(which).findFirst();
  }

  /** Ends the rest, and gives all in the order of their starts. */
  List<Span> finish(Instant time) {
    end(span -> true, time);
    return closed.stream().sorted(Comparator.comparing(Span::from)).toList();
  }
}
