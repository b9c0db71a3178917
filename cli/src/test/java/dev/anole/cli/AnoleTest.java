package dev.anole.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.client.Specs;
import dev.anole.client.Variables;
import dev.anole.client.log.Position;
import dev.anole.client.submit.NewNames;
import dev.anole.crds.MpiJob;
import dev.anole.protocol.door.LogEntry;
import io.fabric8.kubernetes.api.model.EnvVar;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class AnoleTest {
  @Test
  void everyCommandHasExamplesAndIsInTheManual() throws IOException {
    String manual = Files.readString(Path.of("../docs/cli.md"));
    Anole.commandLine()
        .getSubcommands()
        .forEach(
            (name, command) -> {
              assertThat(command.getUsageMessage(CommandLine.Help.Ansi.OFF))
                  .contains("Examples:", "anole " + name);
              assertThat(manual).contains("`" + name);
            });
  }

  @ParameterizedTest
  @CsvSource({
    "-n list --context=c logs -f x, logs -n list --context=c -f x",
    "run -n lab x, run -n lab x",
    "-n, -n"
  })
  void kubectlsOptionsMayComeBeforeTheCommand(String given, String read) {
    assertThat(Anole.commandFirst(given.split(" ", -1))).containsExactly(read.split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource({
    "src/My_Solver.c, my-solver",
    "./--.c, job",
    "C:\\jobs\\a b.jdl, a-b",
    "aaaaaaaaaaaaaaaaaaaaaaa-long.f90, aaaaaaaaaaaaaaaaaaaaaaa"
  })
  void anyFileGivesAValidName(String file, String stem) {
    assertThat(NewNames.checked(NewNames.unique(file))).matches(stem + "-\\w{5}");
  }

  @Test
  void aVariableFromTheCommandLineStaysTextAndAManifestsIsExpanded() {
    List<EnvVar> variables =
        List.of(
            new EnvVar("A", "1", null),
            Variables.literal("B", "$(A) $$ $"),
            new EnvVar("C", "$(A) $$(A) $(D)", null));
    assertThat(Variables.resolve(variables))
        .containsEntry("B", "$(A) $$ $")
        .containsEntry("C", "1 $(A) $(D)");
  }

  @Test
  void aBookmarkIsKeptUntilItIsForgotten(@TempDir Path folder) throws IOException {
    MpiJob job = Specs.job("job", Map.of("workers", 1));
    job.getMetadata().setUid("u");
    Bookmarks bookmarks = new Bookmarks(folder.resolve("new"));
    Position position = new Position(new LogEntry.Cursor(2, 30), 41, Integer.MIN_VALUE, 5);
    bookmarks.save(job, position);
    assertThat(bookmarks.find(job)).isEqualTo(position);
    bookmarks.forget(job);
    assertThat(bookmarks.find(job)).isEqualTo(Position.START);
  }

  @Test
  void aTableLinesUpAndPassesNoControlCharacter() {
    StringWriter text = new StringWriter();
    new Table("NAME", "N").row("long \033[2J", null).print(new PrintWriter(text));
    assertThat(text.toString().lines()).containsExactly("NAME        N", "long ?[2J   -");
  }
}
