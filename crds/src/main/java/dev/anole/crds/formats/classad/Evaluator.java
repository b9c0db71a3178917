package dev.anole.crds.formats.classad;

import static dev.anole.crds.formats.classad.Values.UNDEFINED;
import static java.util.Objects.requireNonNullElse;

import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.classad.Values.Failure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Evaluates expressions, in three-valued logic and within limits of depth and effort. */
public final class Evaluator {
  /** What a parametric job's strings have in place of its parameter. */
  public static final String PLACEHOLDER = "_PARAM_";

  /** With the references that an expression follows. */
  private static final int DEEPEST = Ads.DEEPEST_EXPRESSION + 100;

  private static final long SIZE_OF_A_VALUE = 64;

  private final Effort effort;
  private final @Nullable String parameter;
  private final Set<Expr> underWay = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<String> selected = new HashSet<>();
  private Object other = UNDEFINED;
  private Object target = UNDEFINED;
  private Place start = Span.NONE.place();
  private int depth;

  public Evaluator(Effort effort, @Nullable String parameter) {
    this.effort = effort;
    this.parameter = parameter;
  }

  /**
   * One of the {@link Values}.
   *
   * @param scope the ad in which the expression stands
   * @param resource what "other" means
   * @throws Stop if a limit is reached
   */
  public Object evaluate(Expr expr, Ad scope, @Nullable Ad resource) {
    other = resource == null ? UNDEFINED : resource;
    target = other;
    start = expr.place();
    depth = 0;
    underWay.clear();
    selected.clear();
    effort.beginExpression();
    return value(expr, scope);
  }

  /** Whether the latest evaluation read "something.name". */
  public boolean hasSelected(String name) {
    return selected.contains(Ad.key(name));
  }

  /** Accounts for a part of the latest value that goes into a job. */
  public void keep(Object value) {
    effort.keep(SIZE_OF_A_VALUE + (value instanceof String text ? text.length() : 0), start);
  }

  void spend(long steps) {
    effort.spend(steps, start);
  }

  /** The value while "target" means an item of a list. */
  Object valueFor(Object item, Expr expr, Ad scope) {
    Object before = target;
    target = item;
    Object value = value(expr, scope);
    target = before;
    return value;
  }

  Object value(Expr expr, Ad scope) {
    spend(1);
    if (++depth > DEEPEST) {
      throw new Stop(start, "this refers to other attributes more than " + DEEPEST + " deep");
    }
    Object value =
        switch (expr) {
          case Expr.Literal literal -> literal(literal.value());
          case Expr.Reference reference -> lookUp(reference.name(), scope);
          case Expr.Select select -> select(value(select.from(), scope), select.name());
          case Expr.Index index -> index(value(index.from(), scope), value(index.index(), scope));
          case Expr.Unary unary -> Operators.unary(unary.operator(), value(unary.operand(), scope));
          case Expr.Binary binary -> binary(binary, scope);
          case Expr.Conditional it -> choose(it.condition(), it.then(), it.otherwise(), scope);
          case Expr.Call call -> call.function().call(this, call.arguments(), scope);
          case Expr.ListOf list -> values(list.items(), scope);
          case Expr.AdOf ad -> new Ad(ad, scope);
        };
    depth--;
    return value;
  }

  List<Object> values(List<Expr> items, Ad scope) {
    List<Object> values = new ArrayList<>();
    for (Expr item : items) {
      values.add(value(item, scope));
    }
    return values;
  }

  private Object literal(Object value) {
    if (!(value instanceof String text)) {
      return value;
    }
    spend(text.length() / 8);
    if (parameter == null || !text.contains(PLACEHOLDER)) {
      return text;
    }
    spend((long) text.length() / PLACEHOLDER.length() * parameter.length());
    return text.replace(PLACEHOLDER, parameter);
  }

  private Object lookUp(String name, Ad scope) {
    for (Ad ad = scope; ad != null; ad = ad.outer()) {
      spend(name.length() / 8);
      if (ad.get(name) != null) {
        return attribute(ad, name);
      }
    }
    return switch (Ad.key(name)) {
      case "other" -> other;
      case "target" -> target;
      case "self", "my" -> scope;
      case "root" -> scope.root();
      case "parent" -> requireNonNullElse(scope.outer(), UNDEFINED);
      default -> UNDEFINED;
    };
  }

  private Object attribute(Ad ad, String name) {
    Expr.Attribute attribute = ad.get(name);
    if (attribute == null) {
      return UNDEFINED;
    } else if (!underWay.add(attribute.value())) {
      return new Failure(attribute.name() + " refers to itself");
    }
    Object value = value(attribute.value(), ad);
    underWay.remove(attribute.value());
    return value;
  }

  private Object select(Object from, String name) {
    spend(name.length() / 8);
    selected.add(Ad.key(name));
    return from instanceof Ad ad
        ? attribute(ad, name)
        : orFailure(List.of(from), () -> Values.describe(from) + " has no attributes");
  }

  private Object index(Object from, Object index) {
    if (from instanceof Ad && index instanceof String name) {
      return select(from, name);
    } else if (from instanceof List<?> list && index instanceof Long at) {
      return at >= 0 && at < list.size()
          ? list.get(at.intValue())
          : new Failure("a list of " + list.size() + " has no item " + at);
    }
    return orFailure(
        List.of(from, index),
        () -> Values.describe(from) + " cannot be indexed by " + Values.describe(index));
  }

  private Object binary(Expr.Binary binary, Ad scope) {
    String operator = binary.operator();
    Object left = value(binary.left(), scope);
    if (!operator.equals("&&") && !operator.equals("||")) {
      return Operators.binary(operator, left, value(binary.right(), scope));
    }
    Boolean decisive = operator.equals("||");
    left = truth(left);
    if (decisive.equals(left) || left instanceof Failure) {
      return left;
    }
    Object right = truth(value(binary.right(), scope));
    return decisive.equals(right) || right instanceof Failure || left instanceof Boolean
        ? right
        : UNDEFINED;
  }

  Object choose(Expr condition, Expr then, Expr otherwise, Ad scope) {
    Object truth = truth(value(condition, scope));
    return truth instanceof Boolean known ? value(known ? then : otherwise, scope) : truth;
  }

  private static Object truth(Object value) {
    return value instanceof Boolean
        ? value
        : orFailure(List.of(value), () -> Values.describe(value) + " is neither true nor false");
  }

  private static Object orFailure(List<Object> operands, Supplier<String> why) {
    Object exceptional = Values.exceptional(operands);
    return exceptional != null ? exceptional : new Failure(why.get());
  }
}
