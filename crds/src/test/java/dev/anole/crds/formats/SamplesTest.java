package dev.anole.crds.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Files that others wrote for gLite and Kubeflow, which the repository does not hold. */
@EnabledIfEnvironmentVariable(
    named = "ANOLE_TEST_DATA",
    matches = ".+",
    disabledReason = "ANOLE_TEST_DATA names no folder of samples")
class SamplesTest {
  private final Path data = Path.of(System.getenv("ANOLE_TEST_DATA"));

  @Test
  void theWellFormedJdlFilesValidateAndTheOtherDoesNot() throws IOException {
    List<String> rows = Files.readAllLines(data.resolve("jdl/SOURCES.tsv"));
    int wellFormed = List.of(rows.getFirst().split("\t", -1)).indexOf("well_formed");
    assertThat(rows).hasSizeGreaterThan(1);
    for (String row : rows.subList(1, rows.size())) {
      String[] cells = row.split("\t", -1);
      List<String> errors =
          Examples.errors(JobFiles.read(data.resolve("jdl/" + cells[0]), Examples.OFFLINE));
      if (cells[wellFormed].startsWith("yes")) {
        assertThat(errors).as(cells[0]).isEmpty();
      } else {
        assertThat(errors).singleElement().asString().contains("Executable is missing");
      }
    }
  }

  @Test
  void kubeflowsManifestsAreToldApart() throws IOException {
    try (Stream<Path> files = Files.list(data.resolve("manifests"))) {
      assertThat(files.filter(file -> file.toString().endsWith(".yaml")))
          .isNotEmpty()
          .allSatisfy(
              file ->
                  assertThat(Examples.errors(JobFiles.read(file, Examples.OFFLINE)))
                      .anyMatch(
                          error -> error.matches(".*(not supported yet|left from a template).*")));
    }
  }
}
