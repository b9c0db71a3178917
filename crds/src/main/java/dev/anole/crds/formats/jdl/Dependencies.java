package dev.anole.crds.formats.jdl;

import static java.util.Objects.requireNonNull;

import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.JobOrder;
import dev.anole.crds.formats.Nearest;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.classad.Ad;
import dev.anole.crds.formats.classad.Expr;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;

/** Which nodes of a DAG wait for which. */
final class Dependencies {
  private final Map<String, String> nodeByKey = new HashMap<>();
  private final SequencedMap<String, Set<String>> waitsFor = new LinkedHashMap<>();
  private final Map<String, Place> places = new HashMap<>();

  Dependencies(Collection<String> nodes) {
    for (String node : nodes) {
      nodeByKey.put(Ad.key(node), node);
      waitsFor.put(node, new LinkedHashSet<>());
    }
  }

  /**
   * Takes a list of pairs, each side of which is a name or a list of names; or one pair of names.
   */
  void add(Expr written) {
    List<Expr> items = Description.itemsOf(written);
    boolean onePair = !items.isEmpty() && items.stream().noneMatch(Expr.ListOf.class::isInstance);
    for (Expr item : onePair ? List.of(written) : items) {
      if (!(item instanceof Expr.ListOf pair) || pair.items().size() != 2) {
        throw new Stop(item.place(), "a dependency is a pair, such as {first, second}");
      }
      Set<String> earlier = nodes(pair.items().getFirst());
      for (String later : nodes(pair.items().getLast())) {
        requireNonNull(waitsFor.get(later)).addAll(earlier);
        places.put(later, pair.place());
      }
    }
  }

  /**
   * The nodes, each after those that it waits for.
   *
   * @throws Stop if there is a cycle
   */
  List<String> order() {
    return JobOrder.of(waitsFor, node -> requireNonNull(places.get(node)));
  }

  List<String> before(String node) {
    return List.copyOf(requireNonNull(waitsFor.get(node)));
  }

  private Set<String> nodes(Expr side) {
    Set<String> nodes = new LinkedHashSet<>();
    for (Expr item : Description.itemsOf(side)) {
      String name =
          item instanceof Expr.Literal it && it.value() instanceof String text
              ? text
              : item.span().text();
      String node = nodeByKey.get(Ad.key(name));
      if (node == null) {
        throw new Stop(
            item.place(),
            "there is no node " + Findings.quote(name),
            Nearest.to(name, waitsFor.keySet()));
      }
      nodes.add(node);
    }
    return nodes;
  }
}
