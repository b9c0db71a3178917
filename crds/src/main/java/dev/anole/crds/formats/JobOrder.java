package dev.anole.crds.formats;

import dev.anole.crds.formats.Findings.Stop;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;

/** Sorts things so that each comes after those that it waits for. */
public final class JobOrder {
  private JobOrder() {}

  /**
   * Otherwise keeps the order of {@code waitsFor}. Names that are not among its keys are ignored.
   *
   * @throws Stop at the place of a name that is in a cycle
   */
  public static List<String> of(
      SequencedMap<String, ? extends Collection<String>> waitsFor, Function<String, Place> place) {
    Set<String> sorted = new LinkedHashSet<>();
    for (String name : waitsFor.keySet()) {
      visit(name, waitsFor, place, new ArrayList<>(), sorted);
    }
    return List.copyOf(sorted);
  }

  private static void visit(
      String name,
      Map<String, ? extends Collection<String>> waitsFor,
      Function<String, Place> place,
      List<String> path,
      Set<String> sorted) {
    Collection<String> earlier = waitsFor.get(name);
    if (earlier == null || sorted.contains(name)) {
      return;
    }
    if (path.contains(name)) {
      String cycle = String.join(" waits for ", path.subList(path.indexOf(name), path.size()));
      throw new Stop(
          place.apply(name), "the dependencies form a cycle: " + cycle + " waits for " + name);
    }
    path.add(name);
    for (String other : earlier) {
      visit(other, waitsFor, place, path, sorted);
    }
    path.removeLast();
    sorted.add(name);
  }
}
