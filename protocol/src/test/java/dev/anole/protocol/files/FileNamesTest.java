package dev.anole.protocol.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileNamesTest {
  /** The last is "café" in Latin-1. */
  @ParameterizedTest
  @ValueSource(strings = {"plain", "größe 1+1 %41#?/日本", "😀*", "caf\uf7e9"})
  void aNameComesBackFromTheDisk(String name, @TempDir Path folder) throws IOException {
    Path file = FileNames.resolve(folder, name);
    Files.createDirectories(file.getParent());
    Files.createFile(file);
    Files.createSymbolicLink(folder.resolve("link"), FileNames.of(name));

    Map<String, Entry> found = new Manifest(Tree.list(folder, path -> true)).byPath();
    assertThat(found).containsKey(name);
    assertThat(found.get("link").source()).isEqualTo(name);
  }
}
