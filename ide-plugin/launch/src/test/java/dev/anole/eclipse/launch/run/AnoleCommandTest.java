package dev.anole.eclipse.launch.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnoleCommandTest {
  @Test
  void theSettingWinsOverThePath(@TempDir Path folder) throws IOException {
    Path command = Files.createFile(folder.resolve("anole"));
    assertThat(command.toFile().setExecutable(true)).isTrue();
    String path = "/absent" + File.pathSeparator + folder;
    assertThat(AnoleCommand.find("", path, true)).isEqualTo(command);
    assertThatThrownBy(() -> AnoleCommand.find("/absent/anole", path, true))
        .hasMessageContainingAll("/absent/anole is no program", "preferences");
  }

  @Test
  void withoutItOrWithoutLinuxItSaysWhatToDo() {
    assertThatThrownBy(() -> AnoleCommand.find("", "", true))
        .hasMessageContainingAll("the PATH has no anole", "bin/anole");
    assertThatThrownBy(() -> AnoleCommand.find("", "", false))
        .hasMessageContainingAll("only on Linux", "on a cluster");
  }
}
