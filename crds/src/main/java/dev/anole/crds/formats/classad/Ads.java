package dev.anole.crds.formats.classad;

import static java.util.Objects.requireNonNull;

import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.Source;
import java.util.List;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Parses a file of ClassAds. */
public final class Ads {
  /** In operators, so that this is also the longest chain such as "a || b || ...". */
  static final int DEEPEST_EXPRESSION = 500;

  private Ads() {}

  /**
   * The ads of a file: one, unless several stand in brackets one after another.
   *
   * @throws Stop if it is not well-formed
   */
  public static List<Expr.AdOf> parse(Source source, Findings findings) {
    CommonTokenStream stream =
        new CommonTokenStream(new ClassAdLexer(CharStreams.fromString(source.text())));
    // Not beyond a stray quote, since each one makes the lexer read to the end of the file.
    while (stream.LA(1) != Token.EOF && stream.LA(1) != ClassAdLexer.STRAY) {
      stream.consume();
    }
    stream.seek(0);
    Syntax syntax = new Syntax(source.file(), stream.getTokens());
    syntax.checkBrackets();
    ClassAdParser parser = new BoundedParser(stream, syntax);
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    // The grammar needs no more, and this never looks far ahead.
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    try {
      return new TreeBuilder(syntax, findings).file(parser.file());
    } catch (ParseCancellationException e) {
      throw syntax.unexpected(
          ((RecognitionException) requireNonNull(e.getCause())).getOffendingToken());
    }
  }

  static Stop tooDeep(Place place) {
    return new Stop(
        place, "an expression may be at most " + DEEPEST_EXPRESSION + " operators deep");
  }

  /** Stops before "- - - ..." overflows the stack. */
  private static final class BoundedParser extends ClassAdParser {
    private final Syntax syntax;

    BoundedParser(CommonTokenStream stream, Syntax syntax) {
      super(stream);
      this.syntax = syntax;
    }

    @Override
    public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
      if (_precedenceStack.size() > DEEPEST_EXPRESSION) {
        Token token = getCurrentToken();
        throw tooDeep(syntax.place(token, token));
      }
      super.enterRecursionRule(context, state, rule, precedence);
    }
  }
}
