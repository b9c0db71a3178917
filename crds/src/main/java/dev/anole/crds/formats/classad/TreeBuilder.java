package dev.anole.crds.formats.classad;

import static dev.anole.crds.formats.Findings.quote;
import static java.util.Objects.requireNonNullElse;

import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.Nearest;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.Source;
import dev.anole.crds.formats.classad.ClassAdParser.AttributeContext;
import dev.anole.crds.formats.classad.ClassAdParser.AttributesContext;
import dev.anole.crds.formats.classad.ClassAdParser.ExpressionContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;

/** Turns the parser's tree into expressions. */
final class TreeBuilder {
  private static final Pattern ESCAPE = Pattern.compile("\\\\([0-3][0-7]{2}|[\"'\\\\ntr\n])");

  private final Syntax syntax;
  private final Findings findings;
  private int depth;

  TreeBuilder(Syntax syntax, Findings findings) {
    this.syntax = syntax;
    this.findings = findings;
  }

  List<Expr.AdOf> file(ClassAdParser.FileContext file) {
    return file.ad().isEmpty()
        ? List.of(ad(file.attributes(), file))
        : file.ad().stream().map(ad -> ad(ad.attributes(), ad)).toList();
  }

  private Expr.AdOf ad(AttributesContext written, ParserRuleContext whole) {
    Map<String, Expr.Attribute> attributes = new LinkedHashMap<>();
    for (AttributeContext attribute : written.attribute()) {
      String name = attribute.NAME().getText();
      Place place = syntax.place(attribute.getStart(), attribute.getStart());
      Expr.Attribute earlier =
          attributes.put(
              Ad.key(name), new Expr.Attribute(name, place, build(attribute.expression())));
      if (earlier != null) {
        findings.warning(
            place,
            name + " is also set on line " + earlier.place().line() + "; the last one counts");
      }
    }
    return new Expr.AdOf(attributes, span(whole));
  }

  private Expr build(ExpressionContext context) {
    Span span = span(context);
    if (++depth > Ads.DEEPEST_EXPRESSION) {
      throw Ads.tooDeep(span.place());
    }
    Expr expr =
        switch (context) {
          case ClassAdParser.SelectContext it ->
              new Expr.Select(
                  build(it.expression()),
                  it.NAME().getText(),
                  syntax.place(it.getStop(), it.getStop()),
                  span);
          case ClassAdParser.IndexContext it ->
              new Expr.Index(build(it.expression(0)), build(it.expression(1)), span);
          case ClassAdParser.UnaryContext it ->
              new Expr.Unary(it.op.getText(), build(it.expression()), span);
          case ClassAdParser.BinaryContext it ->
              new Expr.Binary(
                  operator(it.op), build(it.expression(0)), build(it.expression(1)), span);
          case ClassAdParser.ConditionalContext it ->
              new Expr.Conditional(
                  build(it.expression(0)), build(it.expression(1)), build(it.expression(2)), span);
          default -> primary(((ClassAdParser.SimpleContext) context).primary(), span);
        };
    depth--;
    return expr;
  }

  private Expr primary(ClassAdParser.PrimaryContext context, Span span) {
    return switch (context) {
      case ClassAdParser.LiteralContext it ->
          new Expr.Literal(literal(it.value, span.place()), span);
      case ClassAdParser.ReferenceContext it -> new Expr.Reference(it.getText(), span);
      case ClassAdParser.CallContext it -> call(it.NAME().getSymbol(), items(it.items()), span);
      case ClassAdParser.GroupContext it -> build(it.expression());
      case ClassAdParser.ListContext it -> new Expr.ListOf(items(it.items()), span);
      default -> ad(((ClassAdParser.NestedContext) context).ad().attributes(), context);
    };
  }

  private List<Expr> items(ClassAdParser.ItemsContext items) {
    List<Expr> built = new ArrayList<>();
    for (ExpressionContext item : items.expression()) {
      built.add(build(item));
    }
    return built;
  }

  private Expr call(Token name, List<Expr> arguments, Span span) {
    Place place = syntax.place(name, name);
    for (Builtin function : Builtin.values()) {
      if (function.spelling().equalsIgnoreCase(name.getText())) {
        if (!function.takes(arguments.size())) {
          throw new Stop(place, "the number of arguments does not fit " + function.usage());
        }
        return new Expr.Call(function, arguments, span);
      }
    }
    throw new Stop(
        place,
        "unknown function " + quote(name.getText()),
        Nearest.to(name.getText(), Stream.of(Builtin.values()).map(Builtin::spelling).toList()));
  }

  private static String operator(Token token) {
    return switch (token.getType()) {
      case ClassAdLexer.IS -> "is";
      case ClassAdLexer.ISNT -> "isnt";
      default -> token.getText();
    };
  }

  private static Object literal(Token token, Place place) {
    String text = token.getText();
    return switch (token.getType()) {
      case ClassAdLexer.TRUE -> true;
      case ClassAdLexer.FALSE -> false;
      case ClassAdLexer.UNDEFINED -> Values.UNDEFINED;
      case ClassAdLexer.ERROR -> new Values.Failure("so it is written");
      case ClassAdLexer.STRING -> string(text.substring(1, text.length() - 1), place);
      default -> number(text, token.getType() == ClassAdLexer.REAL, place);
    };
  }

  private static Object number(String text, boolean real, Place place) {
    try {
      if (!real) {
        return Ad.key(text).startsWith("0x") ? Long.decode(text) : Long.valueOf(text);
      } else if (Double.isFinite(Double.parseDouble(text))) {
        return Double.valueOf(text);
      }
    } catch (NumberFormatException tooLarge) {
      // Reported below.
    }
    throw new Stop(place, "this number is too large");
  }

  /** Any other backslash stays, since patterns are mostly written with single ones. */
  private static String string(String written, Place place) {
    Source.requireDecoded(written, place);
    String text =
        ESCAPE
            .matcher(written)
            .replaceAll(found -> Matcher.quoteReplacement(unescape(found.group(1))));
    if (text.indexOf('\0') >= 0) {
      throw new Stop(place, "a string cannot hold the character \\000");
    }
    return text;
  }

  private static String unescape(String code) {
    return switch (code) {
      case "n" -> "\n";
      case "t" -> "\t";
      case "r" -> "\r";
      case "\n" -> "";
      default -> code.length() == 1 ? code : Character.toString(Integer.parseInt(code, 8));
    };
  }

  private Span span(ParserRuleContext context) {
    Token first = context.getStart();
    Token last = requireNonNullElse(context.getStop(), first);
    return new Span(
        syntax.place(first, last),
        last.getStopIndex() - first.getStartIndex() + 1,
        () ->
            first
                .getInputStream()
                .getText(Interval.of(first.getStartIndex(), last.getStopIndex())));
  }
}
