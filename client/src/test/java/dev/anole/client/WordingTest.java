package dev.anole.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Eclipse shows these modules' sentences too. A way out that needs an option is a Remedy. */
class WordingTest {
  private static final String NAMES_THE_COMMAND =
      ".*\"[^\"]*( --[a-z]|anole (submit|output|run|match|attach)).*";

  /** What only the command uses. */
  private static final String EXEMPT = ".*(doctor.\\w+|Preview)[.]java";

  @ParameterizedTest
  @ValueSource(strings = {"src/main/java", "../crds/src/main/java/dev/anole/crds/formats"})
  void noSentenceNamesAnOptionOrASubcommand(String sources) throws IOException {
    try (Stream<Path> files = Files.walk(Path.of(sources))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (!file.toString().matches(EXEMPT)) {
          assertThat(Files.readAllLines(file)).noneMatch(line -> line.matches(NAMES_THE_COMMAND));
        }
      }
    }
  }
}
