package dev.anole.crds.formats;

import dev.anole.crds.formats.Findings.Stop;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Keeps the candidates that meet all conditions, or else tells which condition is at fault. */
public final class Sieve<T> {
  /**
   * One thing that a job asks for.
   *
   * @param advice what to add when none of these candidates meets it; may be empty
   */
  public record Condition<T>(
      String text, Place place, Predicate<T> test, Function<List<T>, String> advice) {}

  private final List<Condition<T>> conditions;

  public Sieve(List<Condition<T>> conditions) {
    this.conditions = conditions;
  }

  public List<T> pass(List<T> candidates) {
    return candidates.stream()
        .filter(each -> conditions.stream().allMatch(condition -> condition.test().test(each)))
        .toList();
  }

  /** Why none passes: the first condition that none meets, or else the one that the last fail. */
  public Refusal explain(List<T> candidates) {
    for (Condition<T> condition : conditions) {
      if (candidates.stream().noneMatch(condition.test())) {
        return refusal(condition, "", candidates);
      }
    }
    List<T> left = candidates;
    for (Condition<T> condition : conditions) {
      List<T> next = left.stream().filter(condition.test()).toList();
      if (next.isEmpty()) {
        return refusal(condition, " together with the conditions before it", left);
      }
      left = next;
    }
    // Only a condition that calls random() can come out differently the second time.
    return refusal(conditions.getLast(), "", candidates);
  }

  private Refusal refusal(Condition<T> condition, String how, List<T> candidates) {
    return new Refusal(
        condition.place(),
        "nothing meets " + condition.text() + how + condition.advice().apply(candidates));
  }

  /** The condition at fault. */
  public record Refusal(Place place, String sentence) {
    public Stop stop() {
      return new Stop(place, sentence);
    }
  }
}
