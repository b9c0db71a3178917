package dev.anole.client.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.crds.Site;
import dev.anole.crds.formats.Diagnostic;
import dev.anole.crds.formats.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecheckerTest {
  private static final ReadOptions OPTIONS = ReadOptions.of(Site.DEFAULT);
  private static final String JOB =
      """
      apiVersion: mpi.anole.dev/v1
      kind: MPIJob
      metadata: {name: heat}
      spec:
        image: heat
        command: [heat]
        workers: 1
        sandbox: {files: [{path: bin}, {path: absent}]}
      """;

  @TempDir Path folder;

  @Test
  void typingDoesNotReadAFolderAgainUntilItIsSaidToHaveChanged() throws IOException {
    Path script = Files.createDirectory(folder.resolve("bin")).resolve("run.sh");
    Files.writeString(script, "true\r\n");
    Path file = folder.resolve("job.yaml");
    Rechecker rechecker = new Rechecker(file, OPTIONS);
    assertThat(rechecker.check(JOB.getBytes(UTF_8))).hasSize(2).isEqualTo(saved(file, JOB));

    String typed = "# moved down\n" + JOB.replace("heat", "cold");
    List<Diagnostic> withTheOldScript = saved(file, typed);
    Files.writeString(script, "true\n");
    assertThat(rechecker.check(typed.getBytes(UTF_8))).isEqualTo(withTheOldScript);

    rechecker.changed(script);
    assertThat(rechecker.check(typed.getBytes(UTF_8))).hasSize(1).isEqualTo(saved(file, typed));
  }

  @Test
  void aNamedFileIsSeenToArriveAndChange() throws IOException {
    Path file = folder.resolve("job.yaml");
    Rechecker rechecker = new Rechecker(file, OPTIONS);
    assertThat(rechecker.check(JOB.getBytes(UTF_8))).hasSize(2);
    Files.writeString(folder.resolve("bin"), "#!/bin/sh\r\n");
    assertThat(rechecker.check(JOB.getBytes(UTF_8))).hasSize(2).isEqualTo(saved(file, JOB));
    Files.writeString(folder.resolve("bin"), "#!/bin/sh\n");
    assertThat(rechecker.check(JOB.getBytes(UTF_8))).hasSize(1).isEqualTo(saved(file, JOB));
  }

  private static List<Diagnostic> saved(Path file, String text) throws IOException {
    return Preview.of(Files.writeString(file, text), OPTIONS).diagnostics();
  }
}
