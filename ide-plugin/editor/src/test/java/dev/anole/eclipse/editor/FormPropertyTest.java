package dev.anole.eclipse.editor;

import static dev.anole.eclipse.editor.Texts.HEAD;
import static dev.anole.eclipse.editor.Texts.JDL;
import static dev.anole.eclipse.editor.Texts.YAML;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Source;
import dev.anole.crds.formats.classad.Ad;
import dev.anole.crds.formats.classad.Ads;
import dev.anole.crds.formats.classad.Expr;
import dev.anole.crds.formats.manifest.ManifestText;
import dev.anole.crds.formats.manifest.ManifestText.Scalar;
import dev.anole.eclipse.editor.form.FormModel;
import dev.anole.eclipse.editor.text.FormField;
import dev.anole.eclipse.editor.text.FormField.Kind;
import dev.anole.eclipse.editor.text.Language;
import dev.anole.eclipse.editor.text.Refusal;
import dev.anole.eclipse.editor.text.Token;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random runs of edits. What the reader sees afterwards is compared with what it saw before. */
class FormPropertyTest {
  static final List<String> MANIFESTS =
      List.of(
          Texts.JOB,
          "# top\n---\n"
              + HEAD
              + """
              spec:   # c1
                  image: "heat:1"  # c2
                  # c3
                  command:
                  - heat  # c4
                  # c5
                  - '--steps'
                  workers: 4
                  env: [{name: A, value: "😀"}]
                  sandbox:
                      files:
                          - path: a.c  # c6
                          - path: given
                            text: |
                                # no comment
                          - executable: true  # c7
                            path: run.sh
                  hooks:
                      pre: |  # c8
                          make

                          make test
                        # c9
                      post: >-
                          folded
                          text
                  output: {files: [a, "b"]}  # c10
              """,
          HEAD
              + "spec:\n  hooks:\n  output: ~ # c1\n  command: [\n    a, # c2\n    b # c3\n  ]\n  workers: 1\n  script: |\n    no line end",
          HEAD + "spec: {image: a, workers: 1, sandbox: {files: []}, hooks: {}} # c1\n...\n",
          """
          {
            "apiVersion": "mpi.anole.dev/v1",
            "kind": "MPIJob",
            "spec": {
              "command": ["a", "b"],
              "workers": 2
            }
          }
          """);

  static final List<String> ADS =
      List.of(
          "# c1\n",
          "[ Executable = \"a\"; InputSandbox = \"b\"; Own = [ x = 1 ] ] // c1",
          """
          # c1
          JobType       = "MPICH";  // c2
          CPUNumber     = 16;
          Executable    = /* c3 */ "wrapper.sh";
          InputSandbox  = {"wrapper.sh", # c4
                           "hello.c"     # c5
                          };
          OutputSandbox = {};
          VirtualOrganisation = "😀";
          Requirements  = Member("MPI-START", other.Tags)
                       && other.NodeLabels["a"] == "b" # c6
          """);

  private static final List<String> PIECES =
      List.of(
          "a",
          "heat",
          "no",
          "~",
          "010",
          "1e3",
          "7",
          "true",
          " ",
          "  ",
          ": ",
          ":",
          " #",
          "#",
          "'",
          "\"",
          "\\",
          "\\n",
          "-",
          "- ",
          "---",
          "[",
          "]",
          "{",
          "}",
          ",",
          ";",
          "*",
          "&x",
          "!",
          "|",
          ">",
          "%",
          "é",
          "😀",
          "\t",
          "\u00A0",
          "\u2028",
          "/*",
          "=",
          "<<",
          "2001-01-01");

  private final Random random = new Random(20_270_102);

  @Test
  void manifests() {
    run(YAML, MANIFESTS);
  }

  @Test
  void ads() {
    run(JDL, ADS);
  }

  private void run(Language language, List<String> samples) {
    for (int round = 0; round < 500; round++) {
      boolean crlf = random.nextBoolean();
      String text = samples.get(round % samples.size()).replace("\n", crlf ? "\r\n" : "\n");
      crlf &= text.contains("\n");
      for (int step = 0; step < 8; step++) {
        FormField field = language.fields().get(random.nextInt(language.fields().size()));
        FormModel form = Texts.form(language, text);
        List<String> value = value(field, form.show(field).text());
        String what = "%s = %s in:%n%s%n".formatted(field.path(), value, text);
        String changed;
        try {
          changed = form.with(field, field.show(value));
        } catch (Refusal refusal) {
          throw new AssertionError(what, refusal);
        }
        what += "gave:\n" + changed;
        if (language.equals(YAML)) {
          checkManifest(text, changed, field, value, what);
        } else {
          checkAd(text, changed, field, value, what);
        }
        assertThat(Texts.form(language, changed).show(field).text())
            .as(what)
            .isEqualTo(field.show(value));
        assertThat(Texts.tokens(language, changed, Token.Kind.COMMENT))
            .as(what)
            .containsExactlyInAnyOrderElementsOf(Texts.tokens(language, text, Token.Kind.COMMENT));
        assertThat(crlf ? changed.replace("\r\n", "") : changed)
            .as(what)
            .doesNotContain(crlf ? "\n" : "\r");
        text = changed;
      }
    }
  }

  private List<String> value(FormField field, String shown) {
    if (random.nextInt(6) == 0) {
      return List.of();
    }
    return switch (field.kind()) {
      case NUMBER ->
          List.of(random.nextInt(4) == 0 ? word() : Integer.toString(random.nextInt(100)));
      case CHOICE, FLAG -> List.of(field.choices().get(random.nextInt(field.choices().size())));
      case TEXT -> List.of(word());
      case SCRIPT ->
          List.of(
              Stream.generate(() -> word() + "\n".repeat(random.nextInt(3)))
                  .limit(1 + random.nextInt(3))
                  .collect(joining()));
      case EXPRESSION ->
          List.of(
              "other.A > "
                  + random.nextInt(9)
                  + (random.nextBoolean() ? "\n  && f[1] is {\";\"}" : ""));
      case WORDS, LINES -> {
        List<String> items = new ArrayList<>(field.items(shown));
        for (int left = random.nextInt(3); left >= 0; left--) {
          if (!items.isEmpty() && random.nextBoolean()) {
            items.remove(random.nextInt(items.size()));
          }
          String word = word();
          if (random.nextBoolean() && !word.isBlank()) {
            items.add(random.nextInt(items.size() + 1), word);
          }
        }
        if (random.nextInt(5) == 0) {
          Collections.shuffle(items, random);
        }
        yield items;
      }
    };
  }

  private String word() {
    return Stream.generate(() -> PIECES.get(random.nextInt(PIECES.size())))
        .limit(1 + random.nextInt(3))
        .collect(joining());
  }

  private static void checkManifest(
      String before, String after, FormField field, List<String> value, String what) {
    String path = "." + String.join(".", field.path());
    List<Map.Entry<String, Object>> old =
        leaves("", ManifestText.documents(before).getFirst()).toList();
    List<Map.Entry<String, Object>> now =
        leaves("", ManifestText.documents(after).getFirst()).toList();
    // A listed file's flag goes with it; the file whose text is given is none of the form's.
    Predicate<Map.Entry<String, Object>> own =
        leaf ->
            (leaf.getKey().equals(path) || leaf.getKey().equals(path + ".path"))
                && !leaf.getValue().equals("given");
    Predicate<Map.Entry<String, Object>> other =
        own.negate().and(leaf -> !leaf.getKey().equals(path + ".executable"));
    assertThat(now.stream().filter(other).toList())
        .as(what)
        .isEqualTo(old.stream().filter(other).toList());
    assertThat(now.stream().filter(own).map(Map.Entry::getValue).toList())
        .as(what)
        .isEqualTo(
            value.stream()
                .map(item -> field.kind().takesBare(item) ? new BigInteger(item) : (Object) item)
                .toList());
  }

  /** Each value with its path, in the order of the text. */
  private static Stream<Map.Entry<String, Object>> leaves(String path, Object data) {
    return switch (data) {
      case Map<?, ?> fields ->
          fields.entrySet().stream()
              .flatMap(field -> leaves(path + "." + field.getKey(), field.getValue()));
      case List<?> items -> items.stream().flatMap(item -> leaves(path, item));
      default -> Stream.of(Map.entry(path, ((Scalar) data).value()));
    };
  }

  private static void checkAd(
      String before, String after, FormField field, List<String> value, String what) {
    Map<String, Expr.Attribute> old = attributes(before);
    Map<String, Expr.Attribute> now = attributes(after);
    old.remove(Ad.key(field.name()));
    Expr.Attribute written = now.remove(Ad.key(field.name()));
    Function<Expr.Attribute, String> source =
        attribute -> attribute.name() + "=" + attribute.value().span().source().get();
    assertThat(now.values().stream().map(source).toList())
        .as(what)
        .isEqualTo(old.values().stream().map(source).toList());
    List<Expr> items =
        written == null
            ? List.of()
            : written.value() instanceof Expr.ListOf list ? list.items() : List.of(written.value());
    assertThat(
            items.stream()
                .map(
                    item ->
                        field.kind() == Kind.EXPRESSION
                            ? item.span().source().get()
                            : ((Expr.Literal) item).value().toString())
                .toList())
        .as(what)
        .isEqualTo(value);
  }

  private static Map<String, Expr.Attribute> attributes(String text) {
    return new LinkedHashMap<>(
        Ads.parse(Source.of(Path.of("job.jdl"), text), new Findings(false))
            .getFirst()
            .attributes());
  }
}
