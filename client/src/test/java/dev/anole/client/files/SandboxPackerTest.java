package dev.anole.client.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.anole.client.TestJobs;
import dev.anole.crds.JobPlans;
import dev.anole.protocol.plan.Workflow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SandboxPackerTest {
  @TempDir Path home;

  private void write(String path, String content) throws IOException {
    Files.createDirectories(home.resolve(path).getParent());
    Files.writeString(home.resolve(path), content, ISO_8859_1);
  }

  private PackedJob pack(String... paths) {
    return SandboxPacker.pack(
        TestJobs.job(
            "job",
            Map.of("sandbox", Map.of("files", List.of(Map.of("path", "given", "text", "x"))))),
        Stream.of(paths)
            .map(
                path ->
                    new SandboxSource(
                        home.resolve(path),
                        Path.of(path).getFileName().toString(),
                        false,
                        "job.jdl:3:1"))
            .toList());
  }

  @Test
  void smallFilesGoIntoTheManifestByteForByte() throws IOException {
    write("data/a 'b' $(c)", "text\n");
    write("data/binary", "\0\377\r\n");

    PackedJob packed = pack("data");

    assertThat(packed.upload()).isEmpty();
    assertThat(JobPlans.of(packed.job()).workflow().files())
        .map(file -> file.path() + "=" + new String(file.content().array(), ISO_8859_1))
        .containsExactly("given=x", "data/a 'b' $(c)=text\n", "data/binary=\0\377\r\n");
  }

  @ParameterizedTest
  @CsvSource({"-1, false", "0, true"})
  void oneByteTooManyMovesAllFilesToAnUpload(int beyond, boolean uploaded) throws IOException {
    write("big", "x".repeat(Workflow.MOST_INLINE_BYTES + beyond));
    PackedJob packed = pack("big");
    assertThat(packed.upload().map(Upload::bytes))
        .isEqualTo(uploaded ? Optional.of(Workflow.MOST_INLINE_BYTES + 1L) : Optional.empty());
    assertThat(JobPlans.of(packed.job()).workflow().upload()).isEqualTo(uploaded);
  }

  @Test
  void anEmptyFolderOrAnInnerLinkNeedsAnUpload() throws IOException {
    Files.createDirectory(home.resolve("empty"));
    write("data/a", "");
    Files.createSymbolicLink(home.resolve("data/b"), Path.of("a"));
    assertThat(pack("empty").upload()).isPresent();
    assertThat(pack("data").upload()).isPresent();
  }

  @Test
  void aLinkThatLeadsOutsideItsFolderIsRefused() throws IOException {
    write("private", "");
    write("data/a", "");
    Files.createSymbolicLink(home.resolve("data/leak"), Path.of("../private"));
    assertThatThrownBy(() -> pack("data"))
        .hasMessageStartingWith("job.jdl:3:1: ")
        .hasMessageContaining("outside its folder");
    assertThatThrownBy(() -> pack("data/leak")).hasMessageContaining("outside its folder");
  }

  @Test
  void anAbsentFileAndAClashAreNamedWithTheirPlace() throws IOException {
    write("a/f", "1");
    write("b/f", "2");
    assertThatThrownBy(() -> pack("absent"))
        .hasMessageStartingWith("job.jdl:3:1: ")
        .hasMessageEndingWith("absent: no such file");
    assertThatThrownBy(() -> pack("a/f", "b/f")).hasMessageEndingWith("would become f");
    assertThat(pack("a/f", "a/f").job().getSpec().sandbox().files()).hasSize(2);
  }

  @Test
  void onlyAScriptIsFaultedForWindowsLineEnds() throws IOException {
    write("run", "#!/bin/sh\r\necho\r\n");
    write("table.csv", "a,b\r\n");
    assertThat(pack("run", "table.csv").warnings())
        .singleElement()
        .asString()
        .startsWith("run has Windows line ends");
  }

  @Test
  void whereFilesHaveNoModesTheirContentSaysWhatIsAProgram() throws IOException {
    try (var windowsLike =
        java.nio.file.FileSystems.newFileSystem(home.resolve("disk.zip"), Map.of("create", true))) {
      home = windowsLike.getPath("/");
      write("script", "#!/bin/sh\n");
      write("binary", "\177ELF");
      write("notes", "text");
      assertThat(JobPlans.of(pack("script", "binary", "notes").job()).workflow().files())
          .filteredOn(Workflow.InlineFile::executable)
          .map(Workflow.InlineFile::path)
          .containsExactly("script", "binary");
    }
  }
}
