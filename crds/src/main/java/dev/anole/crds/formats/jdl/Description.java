package dev.anole.crds.formats.jdl;

import static dev.anole.crds.formats.Findings.quote;

import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.Nearest;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.Remedy;
import dev.anole.crds.formats.classad.Ad;
import dev.anole.crds.formats.classad.Evaluator;
import dev.anole.crds.formats.classad.Expr;
import dev.anole.crds.formats.classad.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The attributes of one job or group, evaluated and checked for their types. */
final class Description {
  /** A value and where it is written. */
  record Given<T>(T value, Place place) {}

  /** An attribute and the ad that has it. */
  record Setting(Expr.Attribute attribute, Ad scope) {
    Expr value() {
      return attribute.value();
    }
  }

  private static final Set<String> OF_OTHER_NODES = Set.of("nodes", "dependencies", "parameters");
  private static final int LONGEST_LIST = 10_000;

  private final Ad ad;
  private final Evaluator evaluator;

  Description(Ad ad, Evaluator evaluator) {
    this.ad = ad;
    this.evaluator = evaluator;
  }

  Ad ad() {
    return ad;
  }

  Evaluator evaluator() {
    return evaluator;
  }

  Place place() {
    return ad.written().place();
  }

  /** In characters, with what the ads around it say to all their nodes. */
  long size() {
    long size = 0;
    for (Ad each = ad; each != null; each = each.outer()) {
      for (Expr.Attribute attribute : each.attributes()) {
        boolean others =
            attribute.value() instanceof Expr.AdOf
                && !attribute.name().equalsIgnoreCase("UserTags");
        if (!others && !OF_OTHER_NODES.contains(Ad.key(attribute.name()))) {
          size += attribute.name().length() + attribute.value().span().size();
        }
      }
    }
    return size;
  }

  /** Another ad of the same job. */
  Description of(Ad other) {
    return new Description(other, evaluator);
  }

  Optional<Setting> setting(String name) {
    Ad scope = ad.get(name) == null && Vocabulary.INHERITED.contains(name) ? ad.root() : ad;
    return Optional.ofNullable(scope.get(name)).map(found -> new Setting(found, scope));
  }

  boolean has(String name) {
    return setting(name).isPresent();
  }

  Optional<Given<Object>> value(String name) {
    Optional<Given<Object>> value =
        setting(name).map(found -> evaluate(found.value(), found.scope()));
    value.ifPresent(given -> evaluator.keep(given.value()));
    return value;
  }

  private Given<Object> evaluate(Expr expr, Ad scope) {
    return new Given<>(evaluator.evaluate(expr, scope, null), expr.place());
  }

  /** An empty string is as good as none. */
  Optional<Given<String>> text(String name) {
    return typed(name, String.class, "a string in double quotes")
        .filter(text -> !text.value().isEmpty());
  }

  Optional<Given<Ad>> nested(String name) {
    return typed(name, Ad.class, "an ad, such as [ name = \"value\" ]");
  }

  Optional<Given<Boolean>> flag(String name) {
    return typed(name, Boolean.class, "true or false");
  }

  Optional<Given<Integer>> integer(String name, int least, int most) {
    return typed(name, Long.class, "a whole number")
        .map(
            number -> {
              if (number.value() < least || number.value() > most) {
                String bound = number.value() < least ? "least " + least : "most " + most;
                throw new Stop(
                    number.place(), name + " must be at " + bound + ", not " + number.value());
              }
              return new Given<>(number.value().intValue(), number.place());
            });
  }

  /** One of {@code words}, in their own letter case; the first if the attribute is not set. */
  String choice(String name, List<String> words) {
    // Old files give a JobType as a list of one.
    List<Given<String>> given = texts(name);
    if (given.isEmpty()) {
      return words.getFirst();
    }
    Given<String> word = given.getLast();
    if (given.size() > 1) {
      throw new Stop(word.place(), name + " must be a single word");
    }
    return words.stream()
        .filter(word.value()::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () -> {
              String nearest = Nearest.to(word.value(), words);
              return new Stop(
                  word.place(),
                  "%s must be one of %s, but is %s"
                      .formatted(name, String.join(", ", words), quote(word.value())),
                  nearest == null ? null : quote(nearest),
                  new Remedy.Choose(words));
            });
  }

  List<Given<String>> texts(String name) {
    return items(name).stream()
        .map(item -> cast(item, String.class, "each item of " + name, "a string in double quotes"))
        .toList();
  }

  /** A single value stands for a list of one, and the items of an inner list for themselves. */
  List<Given<Object>> items(String name) {
    List<Given<Object>> items = new ArrayList<>();
    setting(name)
        .ifPresent(
            found -> {
              for (Expr item : itemsOf(found.value())) {
                flatten(evaluate(item, found.scope()), name, items);
              }
            });
    return items;
  }

  static List<Expr> itemsOf(Expr expr) {
    return expr instanceof Expr.ListOf list ? list.items() : List.of(expr);
  }

  private void flatten(Given<Object> item, String name, List<Given<Object>> into) {
    if (name.equals("InputSandbox") && evaluator.hasSelected("OutputSandbox")) {
      throw new Stop(
          item.place(),
          "a node cannot take another's output as its input; fetch that output, and submit the later node then");
    } else if (item.value() instanceof List<?> list) {
      list.forEach(inner -> flatten(new Given<>(inner, item.place()), name, into));
    } else if (into.size() == LONGEST_LIST) {
      throw new Stop(item.place(), name + " may have at most " + LONGEST_LIST + " items");
    } else {
      evaluator.keep(item.value());
      into.add(item);
    }
  }

  private <T> Optional<Given<T>> typed(String name, Class<T> type, String wanted) {
    return value(name).map(given -> cast(given, type, name, wanted));
  }

  static <T> Given<T> cast(Given<Object> given, Class<T> type, String subject, String wanted) {
    if (!type.isInstance(given.value())) {
      throw new Stop(
          given.place(),
          subject + " must be " + wanted + ", but is " + Values.describe(given.value()));
    }
    return new Given<>(type.cast(given.value()), given.place());
  }
}
