package dev.anole.eclipse.wizard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.crds.Site;
import dev.anole.crds.formats.JobFiles;
import dev.anole.crds.formats.ReadOptions;
import dev.anole.crds.formats.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TemplateTest {
  @ParameterizedTest
  @ValueSource(strings = {"my-job", "no", "null", "007", "1e3", "0x1f", "2027-01-02", "job"})
  void everyTemplateGivesAFlawlessJobOfThatNameAndImage(String name, @TempDir Path folders)
      throws IOException {
    for (Template template : Template.ALL) {
      Path folder = Files.createDirectory(folders.resolve(template.folder()));
      var files = template.files(name, name);
      for (var file : files.entrySet()) {
        Files.writeString(folder.resolve(file.getKey()), file.getValue());
      }
      Reading reading =
          JobFiles.read(folder.resolve(files.firstEntry().getKey()), ReadOptions.of(Site.DEFAULT));

      assertThat(files.keySet()).containsExactlyElementsOf(template.fileNames(name));
      assertThat(reading.diagnostics()).as(template.title()).isEmpty();
      assertThat(reading.jobs())
          .extracting(read -> read.job().getMetadata().getName())
          .containsExactly(name);
      if (template.namesAnImage()) {
        assertThat(reading.jobs().getFirst().job().getSpec().image()).isEqualTo(name);
      }
    }
  }
}
