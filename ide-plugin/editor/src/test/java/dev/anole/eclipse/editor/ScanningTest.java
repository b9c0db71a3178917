package dev.anole.eclipse.editor;

import static dev.anole.eclipse.editor.Texts.JDL;
import static dev.anole.eclipse.editor.Texts.YAML;
import static dev.anole.eclipse.editor.Texts.tokens;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.eclipse.editor.form.FormModel;
import dev.anole.eclipse.editor.text.Comments;
import dev.anole.eclipse.editor.text.Edit;
import dev.anole.eclipse.editor.text.Finding;
import dev.anole.eclipse.editor.text.FormField;
import dev.anole.eclipse.editor.text.Language;
import dev.anole.eclipse.editor.text.Outline;
import dev.anole.eclipse.editor.text.Refusal;
import dev.anole.eclipse.editor.text.Token;
import dev.anole.eclipse.editor.text.Token.Kind;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ScanningTest {
  @Test
  void aBlockOfTextHasNoKeysOrComments() {
    String text = "script: |  # why\n  a: \"b\n  # text\n\n  c\nnext: 1 # real\n";
    assertThat(tokens(YAML, text, Kind.STRING)).containsExactly("  a: \"b\n  # text\n\n  c");
    assertThat(tokens(YAML, text, Kind.KEY)).containsExactly("script", "next");
    assertThat(tokens(YAML, text, Kind.COMMENT)).containsExactly("# why", "# real");
  }

  @Test
  void valuesMaySpanLines() {
    assertThat(tokens(YAML, "a: \"x\r\n  y: # z\"\r\nb: 'it''s'", Kind.STRING))
        .containsExactly("\"x\r\n  y: # z\"", "'it''s'");
    assertThat(tokens(YAML, "a: one\n  two\nb: http://x#y", Kind.TEXT))
        .containsExactly("one\n  two", "http://x#y");
    assertThat(tokens(JDL, "/* a = 1;\n b */ c = \"x\ny // z\"; // d", Kind.COMMENT))
        .containsExactly("/* a = 1;\n b */", "// d");
  }

  @Test
  void wordsAreWhatKubectlTakesThemFor() {
    assertThat(tokens(YAML, "a: [no, 0755, 1.5, 30s, ~]", Kind.KEYWORD)).containsExactly("no", "~");
    assertThat(tokens(YAML, "a: [no, 0755, 1.5, 30s, ~]", Kind.NUMBER))
        .containsExactly("0755", "1.5");
  }

  @Test
  void whatIsLeftOpenDoesNotSpoilTheRest() {
    assertThat(tokens(YAML, "a: \"open\nb: [x,\nc: \"closed\"\n", Kind.KEY))
        .containsExactly("a", "b", "c");
    assertThat(tokens(JDL, "A = \"open\nB = {\"x\",\nC = 1;", Kind.KEY))
        .containsExactly("A", "B", "C");
  }

  @Test
  void bracketsInStringsAndCommentsDoNotCount() {
    String text = "A = {\"}\", /* } */ f(1)};";
    assertThat(JDL.scan(text).partnerOf(4)).isEqualTo(text.length() - 2);
    assertThat(JDL.scan(text).partnerOf(text.length() - 2)).isEqualTo(4);
    assertThat(JDL.scan(text).partnerOf(6)).isEqualTo(-1);
  }

  @Test
  void aNewLineIsIndentedForWhatComesNext() {
    Map.of(
            "spec:",
            2,
            "  image: x",
            2,
            "  - path: x",
            4,
            "  - word",
            2,
            "  pre: | # c",
            4,
            "a: |\n  if x:",
            2,
            "  - {a: b}",
            2,
            "  - env:",
            6)
        .forEach(
            (text, width) ->
                assertThat(YAML.indentationAfter(YAML.scan(text), text.length()))
                    .as(text)
                    .hasSize(width));
  }

  @Test
  void commentsAreToggledAtTheLeastIndentation() {
    String text = "  a:\r\n\r\n    b: 1\r\nc: 2";
    String commented = toggled(text, 3, text.indexOf('c'));
    assertThat(commented).isEqualTo("  # a:\r\n\r\n  #   b: 1\r\nc: 2");
    assertThat(toggled(commented, 3, commented.indexOf('c'))).isEqualTo(text);
    assertThat(toggled("// C", 0, 0)).isEqualTo("# // C");
  }

  private static String toggled(String text, int start, int end) {
    String changed = text;
    for (Edit edit : Comments.toggle(YAML, text, start, end).reversed()) {
      changed = edit.applyTo(changed);
    }
    return changed;
  }

  @Test
  void nothingFailsOnMangledText() {
    Random random = new Random(7);
    String marks = "[]{}()\"'#:-,;=|>&*!\\\t\n\r /.\u00A0\uFEFF";
    for (int round = 0; round < 4000; round++) {
      Language language = round % 2 == 0 ? YAML : JDL;
      List<String> samples = round % 2 == 0 ? FormPropertyTest.MANIFESTS : FormPropertyTest.ADS;
      StringBuilder mangled = new StringBuilder(samples.get(random.nextInt(samples.size())));
      for (int left = random.nextInt(5); left >= 0; left--) {
        int at = random.nextInt(mangled.length() + 1);
        mangled.replace(
            at,
            at + random.nextInt(4),
            random.nextBoolean()
                ? ""
                : String.valueOf(marks.charAt(random.nextInt(marks.length()))));
      }
      String text =
          mangled.substring(
              0, random.nextInt(4) == 0 ? random.nextInt(mangled.length() + 1) : mangled.length());
      int offset = random.nextInt(text.length() + 1);
      org.assertj.core.api.Assertions.assertThatCode(() -> useEverything(language, text, offset))
          .as("at %d of:%n%s", offset, text)
          .doesNotThrowAnyException();
    }
  }

  private static void useEverything(Language language, String text, int offset) {
    Outline outline = language.scan(text);
    int end = 0;
    for (Token token : outline.tokens()) {
      assertThat(token.start()).isBetween(end, token.end() - 1);
      end = token.end();
    }
    language.complete(outline, offset).forEach(proposal -> proposal.edit().applyTo(text));
    Outline part = language.scan(text, offset, offset);
    assertThat(part.tokens()).isEqualTo(outline.tokensIn(part.from(), part.to()));
    language.help(outline, offset);
    language.indentationAfter(outline, offset);
    language.assists(outline);
    for (Finding finding :
        Texts.findings(text, Path.of(language.equals(YAML) ? "job.yaml" : "job.jdl"))) {
      if (finding.mayBeFixable()) {
        language.fixes(outline, finding).forEach(fix -> fix.edit().applyTo(text));
      }
    }
    FormModel form = new FormModel(language, outline, 0);
    FormField field = language.fields().get(offset % language.fields().size());
    try {
      assertThat(Texts.form(language, form.with(field, "7")).show(field).text()).isEqualTo("7");
    } catch (Refusal refusal) {
      assertThat(refusal.getMessage()).endsWith(".");
    }
  }
}
