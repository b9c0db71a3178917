package dev.anole.crds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class GeneratedFilesTest {
  private static final String REFRESH = "scripts/mvn -pl crds -am test -Danole.refresh";

  @Test
  void theChartHasTheCurrentCrd() throws IOException {
    assertCurrent("helm/anole/files/mpijobs.yaml", Crd.TEXT);
  }

  @Test
  void theReferenceIsCurrent() throws IOException {
    assertCurrent("docs/reference.md", FieldReference.render(REFRESH));
  }

  @Test
  void theCrdFitsTheAnnotationOfClientSideApply() {
    assertThat(Crd.JSON.asJson(Crd.DEFINITION).length()).isLessThan(200 * 1024);
  }

  @Test
  void theServerWritesNoDefaultsAndKeepsNoUnknownFields() {
    assertThat(Crd.JSON.asJson(Crd.part("spec")))
        .doesNotContain("\"default\":", "preserve-unknown-fields");
  }

  private static void assertCurrent(String file, String expected) throws IOException {
    Path path = Path.of("..", file);
    if (Boolean.getBoolean("anole.refresh")) {
      Files.writeString(path, expected);
    }
    assertThat(Files.readString(path))
        .withFailMessage("%s is stale. Refresh it with: %s", file, REFRESH)
        .isEqualTo(expected);
  }
}
