package dev.anole.crds.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.crds.SandboxSpec;
import dev.anole.crds.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalFilesTest {
  private static final String MANIFEST =
      """
      apiVersion: mpi.anole.dev/v1
      kind: MPIJob
      metadata: {name: heat}
      spec: {image: heat, workers: 1, command: [heat], sandbox: {files: [%s]}}
      """;

  @TempDir Path folder;

  @BeforeEach
  void makeFiles() throws IOException {
    for (String name :
        List.of("a.c", "b.c", ".hidden.c", "data/mesh.dat", "data/old/mesh.dat", "my $(file)")) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), name);
    }
  }

  @Test
  void aManifestsEntryWithoutContentIsALocalFileFolderOrWildcard() throws IOException {
    Reading reading =
        read(
            "job.yaml",
            MANIFEST.formatted(
                "{path: '*.c'}, {path: given, text: ''}, {path: ./data/old/}, {path: 'my $(file)'}"));
    assertThat(targets(reading)).containsExactly("a.c", "b.c", "data/old", "my $(file)");
    assertThat(Examples.spec(reading).sandbox().files())
        .extracting(SandboxSpec.File::path)
        .containsExactly("given");
    assertThat(targets(read("job.yaml", MANIFEST.formatted("{path: '**/*.dat'}"))))
        .containsExactly("data/mesh.dat", "data/old/mesh.dat");
  }

  @Test
  void jdlCopiesFlat() throws IOException {
    String absolute = folder.resolve("a.c").toString().replace('\\', '/');
    assertThat(
            targets(
                read(
                    "job.jdl",
                    "Executable = \"/bin/ls\"; InputSandbox = {\"data/*.dat\", \"file://"
                        + absolute
                        + "\"}")))
        .containsExactly("mesh.dat", "a.c");
    assertThat(
            targets(
                read(
                    "job.jdl",
                    "Executable = \"/bin/ls\"; InputSandboxBaseURI = \"data\"; InputSandbox = \"old\"")))
        .containsExactly("old");
  }

  @Test
  void twoFilesOfOneNameAreRefused() {
    assertThat(
            Examples.errors(
                read("job.jdl", "Executable = \"/bin/ls\"; InputSandbox = \"**/mesh.dat\"")))
        .singleElement()
        .asString()
        .contains("would both be \"mesh.dat\"");
    assertThat(
            Examples.errors(
                read("job.yaml", MANIFEST.formatted("{path: a.c, text: x}, {path: '*.c'}"))))
        .singleElement()
        .asString()
        .contains("would both be \"a.c\"");
  }

  @Test
  void anAbsentFileStopsASubmitAndOnlyWarnsOtherwise() {
    String text = MANIFEST.formatted("{path: data/mesh.data}");
    String sentence =
        "the sandbox file \"data/mesh.data\" does not exist; did you mean data/mesh.dat?";
    assertThat(Examples.said(read("job.yaml", text)))
        .singleElement()
        .asString()
        .endsWith("4:75: error: " + sentence);
    assertThat(Examples.said(JobFiles.read(text, folder.resolve("job.yaml"), Examples.OFFLINE)))
        .singleElement()
        .asString()
        .endsWith("warning: " + sentence);
  }

  @ParameterizedTest
  @ValueSource(strings = {"../a.c", "/etc/passwd", "data/../../a.c", "'C:\\a.c'"})
  void aManifestNamesNothingOutsideItsFolder(String path) {
    assertThat(Examples.errors(read("job.yaml", MANIFEST.formatted("{path: " + path + "}"))))
        .singleElement()
        .asString()
        .contains("must be inside the manifest's folder");
  }

  private Reading read(String name, String text) {
    return JobFiles.read(text, folder.resolve(name), ReadOptions.of(Site.DEFAULT));
  }

  private static List<String> targets(Reading reading) throws IOException {
    assertThat(Examples.said(reading)).isEmpty();
    List<String> targets = new ArrayList<>();
    for (LocalFile file : reading.jobs().getFirst().files()) {
      file.find().forEach(found -> targets.add(found.target()));
    }
    return targets;
  }
}
