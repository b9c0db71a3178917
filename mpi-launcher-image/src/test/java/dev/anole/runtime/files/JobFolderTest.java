package dev.anole.runtime.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.protocol.manager.Folders;
import dev.anole.runtime.message.Stock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobFolderTest {
  @TempDir private Path scratch;
  private Shelf shelf;
  private JobFolder first;
  private JobFolder other;

  /** One shelf stands for the transfer between the two. */
  @BeforeEach
  void twoWorkers() throws IOException {
    shelf = new Shelf(scratch.resolve("shelf"), false);
    first = new JobFolder(scratch.resolve("first"), shelf);
    other = new JobFolder(scratch.resolve("other"), shelf);
  }

  private static void write(JobFolder folder, String path, String text) throws IOException {
    Path file = folder.root().resolve(path);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  private void distribute(String bundle) throws IOException {
    first.snapshot(bundle);
    other.apply(
        shelf.find(bundle).orElseThrow(),
        new OutputFiles(other.root(), List.of("*.log"), "w", other, _ -> {})::asideOf);
  }

  private static List<String> outputs(
      JobFolder folder, boolean withShared, List<String> warnings, String... patterns)
      throws IOException {
    return List.copyOf(
        new OutputFiles(folder.root(), List.of(patterns), "w", folder, warnings::add)
            .find(withShared)
            .byPath()
            .keySet());
  }

  @Test
  void aStepCarriesOverChangesAndSparesWhatRanksHaveWritten() throws IOException {
    for (String path : List.of("changed", "deleted/file", "kept", "rewritten")) {
      write(first, path, "old");
    }
    distribute("step-1");
    write(other, "own", "result");
    write(other, "rewritten", "result");
    write(first, "changed", "newer");
    Folders.delete(first.root().resolve("deleted"));

    distribute("step-2");

    assertThat(other.root().toFile().list())
        .containsExactlyInAnyOrder("changed", "kept", "own", "rewritten");
    assertThat(other.root().resolve("changed")).hasContent("newer");
    assertThat(other.root().resolve("rewritten")).hasContent("result");
    assertThat(shelf.find("step-2").orElseThrow().byPath().get("kept").source())
        .startsWith("step-1");
  }

  @Test
  void aVolumeBehindALinkIsNeitherWrittenNorCleaned() throws IOException {
    Path volume = Files.createDirectory(scratch.resolve("volume"));
    Files.writeString(volume.resolve("precious"), "data");
    Files.createSymbolicLink(other.root().resolve("data"), volume);
    Files.createSymbolicLink(other.root().resolve("more"), volume);
    write(first, "data/precious", "overwritten");

    distribute("step-1");
    other.empty();

    assertThat(volume.resolve("precious")).hasContent("data");
  }

  @Test
  void aLargeFileThatWasWrittenToIsNotUsedAgain() throws IOException {
    write(first, "large", "x".repeat(9 << 20));
    distribute("step-1");
    Files.writeString(other.root().resolve("large"), "more", StandardOpenOption.APPEND);

    other.empty();

    assertThat(shelf.lacks(shelf.find("step-1").orElseThrow().entries().getFirst())).isTrue();
  }

  @Test
  void wildcardsPassOverTheUnchangedSandboxButNotWhatAHookHasMade() throws IOException {
    write(first, "in.dat", "input");
    distribute(Stock.INPUT);
    write(first, "mesh.dat", "prepared");
    distribute("prepared-1");
    write(other, "out.dat", "result");

    assertThat(outputs(other, true, List.of(), "*.dat")).containsExactly("mesh.dat", "out.dat");
    assertThat(outputs(other, true, List.of(), "in.dat")).containsExactly("in.dat");
    assertThat(outputs(other, false, List.of(), "*.dat")).containsExactly("out.dat");
  }

  @Test
  void aWorkersOwnOutputOutlastsTheScriptsFileOfThatName() throws IOException {
    for (JobFolder folder : List.of(first, other)) {
      write(folder, "rank.log", "from " + folder.root().getFileName());
      write(folder, "same.log", "same");
    }

    distribute("step-2");

    assertThat(other.root().resolve("rank.log")).hasContent("from first");
    assertThat(other.root().resolve("from-w/rank.log")).hasContent("from other");
    assertThat(outputs(other, false, List.of(), "*.log")).containsExactly("from-w/rank.log");
  }

  @Test
  void filesBehindALinkedFolderComeHomeOnce() throws IOException {
    write(first, "run1/a.dat", "result");
    Files.createSymbolicLink(first.root().resolve("results"), Path.of("run1"));

    assertThat(outputs(first, true, List.of(), "results/*.dat")).containsExactly("results/a.dat");
    assertThat(outputs(first, true, List.of(), "**")).containsExactly("run1/a.dat");
  }

  @Test
  void aLinkThatLeadsOutsideIsNoOutput() throws IOException {
    write(first, "real", "result");
    Files.createSymbolicLink(first.root().resolve("inside"), Path.of("real"));
    Files.createSymbolicLink(
        first.root().resolve("outside"), Files.writeString(scratch.resolve("secret"), "key"));
    List<String> warnings = new ArrayList<>();

    assertThat(outputs(first, true, warnings, "**")).containsExactly("inside", "real");
    assertThat(warnings).singleElement().asString().startsWith("outside is left out");
  }
}
