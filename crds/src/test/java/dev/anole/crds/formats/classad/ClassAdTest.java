package dev.anole.crds.formats.classad;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.anole.crds.formats.Examples;
import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClassAdTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "->",
      quoteCharacter = '`',
      textBlock =
          """
          1 + 2 * 3 - 4 - 1                -> 2
          1 << 2 + 1 == 8 && 6 & 3 | 8 ^ 1 -> error
          (6 & 3 | 8 ^ 1) + (-8 >> 1) + ~0 -> 6
          -1 >>> 63                        -> 1
          -7 / 2 + 7 % 4 + 0x10            -> 16
          7 / 2.0                          -> 3.5
          1 / 0                            -> error
          1.0 / 0                          -> error
          9223372036854775807 + 1          -> error
          false ? 1 : true ? 2 : 3         -> 2
          undefined ? 1 : 2                -> undefined
          "abc" == "ABC" && "a" < "B" && 1 == 1.0 -> true
          "abc" IS "ABC" || 1 =?= 1.0      -> false
          missing is undefined && error is error && 1 =!= "1" -> true
          "a" == 1                         -> error
          missing + 1                      -> undefined
          missing == "a"                   -> undefined
          missing + "a"                    -> error
          missing + error                  -> error
          !missing                         -> undefined
          !1                               -> error
          false && error                   -> false
          TRUE || error                    -> true
          error || true                    -> error
          undefined && false               -> false
          undefined || true                -> true
          undefined && true                -> undefined
          false || undefined               -> undefined
          true && 1                        -> error
          {1, {2, 3}, }[1][0]              -> 2
          {1}[1]                           -> error
          [ a = OUTER + 1 ].A              -> 43
          [ outer = 1; a = root.outer + parent.outer + self.outer ].a -> 85
          [ a = 1 ].outer                  -> undefined
          other.Cores + other["cores"]     -> 16
          other.no.such                    -> undefined
          Cores                            -> undefined
          [ a = b; b = a ].a               -> error
          [ a = [ b = a.b ] ].a.b          -> error
          MEMBER("mpich", {1, "MPICH"})    -> true
          isMember("mpich", {"MPICH"})     -> false
          Member("a", other.none)          -> undefined
          Member({}, {})                   -> error
          RegExp("\\.ac\\.uk", "ce.ac.uk:2119") && !regexp("CE", "ce") && regexp("CE", "ce", "i") -> true
          RegExp("(a+)+b", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa") -> false
          RegExp("((a{999}){999}){999}", "a") -> error
          RegExp("(", "a")                 -> error
          strcat("a\\"", 1, true, "\\101#")  -> a"1trueA#
          random(1) == 0 && random() < 1 && random(2.5) < 2.5 -> true
          anyMatch({[ n = 1 ], [ n = 2 ]}, target.n == 2) -> true
          allMatch({[ n = 1 ], [ n = 2 ]}, target.n == 2) -> false
          anyMatch(other.storage.CloseSEs, true) -> undefined
          fqanMember("/lab/Role=NULL", {"/lab"}) && fqanMember("/lab/sub", {"/lab/*"}) -> true
          fqanMember("/labs", {"/lab/*"})  -> false
          ifThenElse(isUndefined(no) && isError(1 / 0), toUpper("a"), 1 / 0) -> A
          size("ab") + size({1}) + int("3") + floor(-0.5) + ceiling(0.5) + round(1.5) -> 8
          1 /* ; */ + 2 // ;               -> 3
          """)
  void evaluates(String expression, String expected) {
    Object value = evaluate("outer = 42; it = " + expression);
    String shown =
        value instanceof Values.Failure
            ? "error"
            : value.equals(Values.UNDEFINED) ? "undefined" : value.toString();
    assertThat(shown).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "->",
      quoteCharacter = '`',
      textBlock =
          """
          a = "x"¶b = 2                -> 1:5: error: a ; is missing after this, before b
          a = "x;¶b = "y";             -> 1:5: error: this string is not closed on its line
          a = "x                       -> 1:5: error: this string is never closed
          a = “x”                      -> 1:5: error: a string stands in plain double quotes
          a = /bin/ls;                 -> 1:5: error: a value cannot start with /; put text in double quotes
          a = ;                        -> 1:5: error: a value is missing
          a = 1 +                      -> 1:7: error: the file ends after "+"
          a = {"x" "y"}                -> is a comma, an = or an operator missing?
          a = (b = 1)                  -> 1:8: error: = cannot stand here; compare with ==
          [ a = {1;¶b = 2 ]            -> 1:7: error: this { is not closed before the ] on line 2
          a = 1 ]                      -> 1:7: error: this ] closes nothing
          a = 1; /* b                  -> 1:8: error: this comment is never closed
          a = Membr(1, {})             -> 1:5: error: unknown function "Membr"; did you mean Member?
          a = Member(1)                -> 1:5: error: the number of arguments does not fit Member(value, list)
          a = 99999999999999999999     -> 1:5: error: this number is too large
          [ ]                          -> 1:1: error: this describes no job
          """)
  void explainsWhatDoesNotParse(String text, String error) {
    assertThat(Examples.errors(Examples.jdl(text.replace('¶', '\n'), Examples.OFFLINE)))
        .singleElement()
        .asString()
        .contains(error);
  }

  @Test
  @Timeout(60)
  void theLargestFileOfOpenQuotesIsRefused() {
    assertThatThrownBy(() -> evaluate("\\\"".repeat(Source.MOST_BYTES / 2)))
        .hasMessageContaining("cannot stand outside a string");
  }

  @Test
  void nestingIsBounded() {
    assertThatThrownBy(() -> evaluate("it = " + "(".repeat(50_000)))
        .hasMessageContaining("at most 50 deep");
    for (String link : List.of("-", "1 + ", "true ? 1 : ", "a.")) {
      assertThatThrownBy(() -> evaluate("it = " + link.repeat(50_000) + "a"))
          .hasMessageContaining("500 operators deep");
    }
    assertThat(evaluate("it = " + "false || ".repeat(490) + "true")).isEqualTo(true);
    assertThatThrownBy(() -> evaluate(chain(5000, "%s")))
        .hasMessageContaining("more than 600 deep");
  }

  @ParameterizedTest
  @ValueSource(strings = {"strcat(%s, %1$s)", "{%s, %1$s}", "%s == %1$s"})
  void effortIsBounded(String doubling) {
    assertThatThrownBy(() -> evaluate(chain(60, doubling))).hasMessageContaining("a million steps");
  }

  private static String chain(int length, String link) {
    return IntStream.range(0, length)
        .mapToObj(i -> "a" + (i + 1) + " = " + link.formatted("a" + i) + ";")
        .collect(joining("", "a0 = \"x\";", "it = a" + length));
  }

  private static Object evaluate(String text) {
    Ad ad =
        new Ad(Ads.parse(Source.of(Path.of("a.jdl"), text), new Findings(true)).getFirst(), null);
    return new Evaluator(new Effort(), null)
        .evaluate(ad.get("it").value(), ad, Ad.of(Map.of("Cores", 8L)));
  }
}
