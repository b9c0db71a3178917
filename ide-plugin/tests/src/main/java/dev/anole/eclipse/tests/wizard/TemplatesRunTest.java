package dev.anole.eclipse.tests.wizard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Heat;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Repository;
import dev.anole.e2e.support.Toolchain;
import dev.anole.eclipse.core.Settings;
import dev.anole.eclipse.wizard.Template;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the wizard writes, in the hands of the anole command. */
class TemplatesRunTest {
  private static final String PRIMES_BELOW_TWO_MILLION = "148933";

  @TempDir Path folder;

  static List<Named<Template>> templates() {
    return Template.ALL.stream().map(template -> Named.of(template.title(), template)).toList();
  }

  @ParameterizedTest
  @MethodSource("templates")
  @Tag("local")
  void locally(Template template) throws IOException {
    // The solver's pauses are for a person who watches.
    Path job = write(template, text -> text.replace("--pace, \"10\"", "--pace, \"0\""));
    check(template, succeed(Toolchain.OPENMPI.localRun(job, output())));
  }

  @ParameterizedTest
  @MethodSource("templates")
  @Tag("thorough")
  void onACluster(Template template, Namespace namespace) throws IOException {
    Path job = write(template, text -> text);
    ProcessBuilder run =
        new ProcessBuilder(
            Repository.path("dist/bin/anole").toString(),
            "run",
            "-f",
            job.toString(),
            "--namespace",
            namespace.name,
            "--output-dir",
            output().toString());
    run.environment().put("KUBECONFIG", Settings.get(Settings.KUBECONFIG));
    String log = succeed(run);
    check(template, log);
    if (template.folder().equals("divide")) {
      assertThat(
              log.lines()
                  .filter(line -> line.contains(", on "))
                  .map(line -> line.replaceFirst(".*, on ", ""))
                  .distinct())
          .hasSizeGreaterThan(1);
    }
  }

  @Test
  @Tag("local")
  void divideAndConquerDoesTheWorkItselfWhereTheJobMayNotGrow() throws IOException {
    Path job = write(Template.ALL.get(2), text -> text.replace("maxWorkers: 4", "maxWorkers: 1"));
    assertThat(succeed(Toolchain.OPENMPI.localRun(job, output()))).contains("by 2 processes");
    assertThat(output().resolve("primes.txt")).hasContent(PRIMES_BELOW_TWO_MILLION);
  }

  private void check(Template template, String log) throws IOException {
    switch (template.folder()) {
      case "hello" ->
          assertThat(Files.readAllLines(output().resolve("greetings.txt")))
              .hasSize(4)
              .allMatch(line -> line.matches("hello from rank \\d of 4 on .+"));
      case "heat" ->
          assertThat(output().resolve("result.txt"))
              .content()
              .contains(Heat.expectedChecksum(3000, 200));
      case "divide" -> {
        assertThat(log).contains("by 8 processes");
        assertThat(output().resolve("primes.txt")).hasContent(PRIMES_BELOW_TWO_MILLION);
      }
      case "grid" ->
          assertThat(Files.readAllLines(output().resolve("hello.out")))
              .filteredOn(line -> line.startsWith("Hello from rank"))
              .hasSize(16);
      default -> throw new AssertionError("no check for " + template.title());
    }
  }

  private Path output() {
    return folder.resolve("output");
  }

  private Path write(Template template, UnaryOperator<String> edit) throws IOException {
    var files = template.files("first", Toolchain.OPENMPI.image);
    for (var file : files.entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), edit.apply(file.getValue()));
    }
    return folder.resolve(files.firstEntry().getKey());
  }

  private static String succeed(ProcessBuilder run) {
    Command.Result result = Command.run(run.redirectInput(Path.of("/dev/null").toFile()));
    assertThat(result.code()).as(result.output()).isZero();
    return result.output();
  }
}
