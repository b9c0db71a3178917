package dev.anole.crds.formats.classad;

import dev.anole.crds.formats.Place;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A ClassAd expression. Parentheses leave no trace in it. */
public sealed interface Expr {
  Span span();

  default Place place() {
    return span().place();
  }

  /** A constant; see {@link Values} for its types. */
  record Literal(Object value, Span span) implements Expr {}

  record Reference(String name, Span span) implements Expr {}

  record Select(Expr from, String name, Place namePlace, Span span) implements Expr {}

  record Index(Expr from, Expr index, Span span) implements Expr {}

  record Unary(String operator, Expr operand, Span span) implements Expr {}

  record Binary(String operator, Expr left, Expr right, Span span) implements Expr {}

  record Conditional(Expr condition, Expr then, Expr otherwise, Span span) implements Expr {}

  record Call(Builtin function, List<Expr> arguments, Span span) implements Expr {}

  record ListOf(List<Expr> items, Span span) implements Expr {}

  /** An ad, with its attributes by their names in lower case. */
  record AdOf(Map<String, Attribute> attributes, Span span) implements Expr {}

  /** {@code place} is that of the name. */
  record Attribute(String name, Place place, Expr value) {}

  /** Visits this expression and all that are in it. */
  default void walk(Consumer<Expr> visitor) {
    visitor.accept(this);
    List<Expr> parts =
        switch (this) {
          case Literal literal -> List.of();
          case Reference reference -> List.of();
          case Select select -> List.of(select.from());
          case Index index -> List.of(index.from(), index.index());
          case Unary unary -> List.of(unary.operand());
          case Binary binary -> List.of(binary.left(), binary.right());
          case Conditional choice -> List.of(choice.condition(), choice.then(), choice.otherwise());
          case Call call -> call.arguments();
          case ListOf list -> list.items();
          case AdOf ad -> ad.attributes().values().stream().map(Attribute::value).toList();
        };
    for (Expr part : parts) {
      part.walk(visitor);
    }
  }
}
