package dev.anole.crds.formats.jdl;

import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.ReadOptions;
import dev.anole.crds.formats.Sieve.Condition;
import dev.anole.crds.formats.classad.Ad;
import dev.anole.crds.formats.classad.Expr;
import dev.anole.crds.formats.classad.Span;
import dev.anole.crds.formats.classad.Values;
import dev.anole.crds.formats.jdl.Description.Setting;
import dev.anole.crds.formats.jdl.Glue.Resource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What a job asks of a resource, as separate conditions, so that a refusal can name one. */
final class Clauses {
  private static final int LONGEST_TEXT = 200;
  private static final int MOST_VALUES_SHOWN = 12;

  private final Description job;
  private final ReadOptions options;
  private final List<Condition<Resource>> conditions = new ArrayList<>();
  private final Set<Place> undecided = new LinkedHashSet<>();
  private final Set<Place> waived = new LinkedHashSet<>();

  Clauses(Description job, Slots slots, ReadOptions options) {
    this.job = job;
    this.options = options;
    implied(Glue.STATUS, "==", Glue.OPEN, job.place(), "which every job needs");
    job.setting("Requirements").ifPresent(setting -> split(setting.value(), setting));
    slots
        .coresPerHost()
        .ifPresent(
            cores ->
                implied(
                    Glue.CORES,
                    ">=",
                    (long) cores.value(),
                    cores.place(),
                    "which follows from this"));
  }

  List<Condition<Resource>> conditions() {
    return conditions;
  }

  /** The clauses that were passed since only the site's nodes could decide them. */
  Set<Place> undecided() {
    return undecided;
  }

  /** The clauses that were passed since they are about grid sites. */
  Set<Place> waived() {
    return waived;
  }

  /** Whether any node would do, even one that joins the cluster later. */
  boolean holdFor(Resource withoutNode) {
    undecided.clear();
    return conditions.stream().allMatch(each -> each.test().test(withoutNode))
        && undecided.isEmpty();
  }

  /** "a && b" is true exactly if both are. */
  private void split(Expr expr, Setting setting) {
    if (expr instanceof Expr.Binary both && both.operator().equals("&&")) {
      split(both.left(), setting);
      split(both.right(), setting);
    } else {
      String text = expr.span().text();
      add(
          expr,
          setting.scope(),
          text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "..." : text);
    }
  }

  private void implied(String attribute, String operator, Object value, Place place, String why) {
    Span span = new Span(place, 0, () -> "");
    Expr read = new Expr.Select(new Expr.Reference("other", span), attribute, place, span);
    add(
        new Expr.Binary(operator, read, new Expr.Literal(value, span), span),
        Ad.of(Map.of()),
        "other.%s %s %s, %s".formatted(attribute, operator, show(value), why));
  }

  private void add(Expr clause, Ad scope, String text) {
    conditions.add(
        new Condition<>(
            text,
            clause.place(),
            resource -> isMet(clause, scope, resource),
            resources -> advice(clause, scope, resources)));
  }

  private boolean isMet(Expr clause, Ad scope, Resource resource) {
    Object value = job.evaluator().evaluate(clause, scope, resource.ad());
    if (Boolean.TRUE.equals(value)) {
      return true;
    } else if (options.anySite() && wasAboutGridSites()) {
      waived.add(clause.place());
      return true;
    } else if (resource.node() == null && Values.UNDEFINED.equals(value)) {
      undecided.add(clause.place());
      return true;
    }
    return false;
  }

  private boolean wasAboutGridSites() {
    return Glue.OF_GRID_SITES.stream().anyMatch(job.evaluator()::hasSelected);
  }

  private String advice(Expr clause, Ad scope, List<Resource> resources) {
    Object value = job.evaluator().evaluate(clause, scope, resources.getFirst().ad());
    StringBuilder advice = new StringBuilder();
    if (!(value instanceof Boolean)) {
      advice.append("; it is ").append(Values.describe(value));
    }
    for (String attribute : Glue.NAMES) {
      if (job.evaluator().hasSelected(attribute)) {
        advice.append(found(attribute, resources));
      }
    }
    return advice
        + (wasAboutGridSites()
            ? "; " + ReadOptions.ANY_SITE + " passes over the names of grid sites"
            : "");
  }

  private static String found(String attribute, List<Resource> resources) {
    List<String> values =
        resources.stream()
            .flatMap(resource -> Stream.ofNullable(resource.ad().get(attribute)))
            .map(found -> ((Expr.Literal) found.value()).value())
            .flatMap(value -> value instanceof List<?> list ? list.stream() : Stream.of(value))
            .filter(Values::isSimple)
            .map(Clauses::show)
            .distinct()
            .toList();
    return values.isEmpty()
        ? ""
        : (attribute.equals(Glue.TAGS) ? "; the tags here are " : "; " + attribute + " here is ")
            + String.join(", ", values.subList(0, Math.min(values.size(), MOST_VALUES_SHOWN)))
            + (values.size() > MOST_VALUES_SHOWN ? ", ..." : "");
  }

  private static String show(Object value) {
    return value instanceof String text ? Findings.quote(text) : value.toString();
  }
}
