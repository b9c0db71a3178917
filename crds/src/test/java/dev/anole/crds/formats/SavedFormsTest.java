package dev.anole.crds.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Files as editors and people save them read as the clean ones do. */
class SavedFormsTest {
  private static final String YAML =
      """
      apiVersion: mpi.anole.dev/v1
      kind: MPIJob
      metadata:
        name: heat
      spec:
        image: heat
        workers: 2
        env:
          - name: UNIT
            value: "°C"
        script: |
          make
          mpirun heat
      """;
  private static final String JDL =
      """
      Executable = "/bin/echo";
      Arguments = "°C";
      CpuNumber = 4;
      Requirements = Member("MPICH2",
          other.GlueHostApplicationSoftwareRunTimeEnvironment);
      """;

  @TempDir Path folder;

  static Stream<Arguments> forms() {
    Map<String, Function<String, byte[]>> forms = new LinkedHashMap<>();
    forms.put("CRLF", text -> text.replace("\n", "\r\n").getBytes(UTF_8));
    forms.put("CR", text -> text.replace("\n", "\r").getBytes(UTF_8));
    forms.put("BOM", text -> ("\uFEFF" + text).getBytes(UTF_8));
    forms.put("UTF-16LE", text -> ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_16LE));
    forms.put("UTF-16BE", text -> ("\uFEFF" + text).getBytes(UTF_16BE));
    forms.put("tabs to indent", text -> text.replace("  ", "\t").getBytes(UTF_8));
    forms.put(
        "tabs between", text -> text.replace(": ", ":\t").replace(" = ", "\t=\t").getBytes(UTF_8));
    forms.put(
        "comments",
        text -> ("# one\n\n" + text.replaceFirst("\n", "\t# two\n") + "# end").getBytes(UTF_8));
    return Stream.of(Map.entry("job.yaml", YAML), Map.entry("job.jdl", JDL))
        .flatMap(
            file ->
                forms.entrySet().stream()
                    .map(
                        form ->
                            Arguments.of(
                                file.getKey(), form.getKey(), file.getValue(), form.getValue())));
  }

  @ParameterizedTest(name = "{0} with {1}")
  @MethodSource("forms")
  void readsAsTheCleanFile(String name, String form, String clean, Function<String, byte[]> save)
      throws IOException {
    assertThat(Examples.spec(read(name, save.apply(clean))))
        .as(form)
        .isEqualTo(Examples.spec(read(name, clean.getBytes(UTF_8))));
  }

  @Test
  void theFormatOfAFileWithNoEndingIsToldByItsText() throws IOException {
    assertThat(Examples.spec(read("a", ("# x\n" + YAML).getBytes(UTF_8))).workers()).isEqualTo(2);
    assertThat(Examples.spec(read("b", ("# x\n" + JDL).getBytes(UTF_8))).script()).contains("echo");
  }

  @Test
  void anotherEncodingIsRefusedWhereItWouldChangeAValue() throws IOException {
    assertThat(Examples.errors(read("job.yaml", YAML.getBytes(ISO_8859_1))))
        .singleElement()
        .asString()
        .contains("job.yaml:10:14", "save the file as UTF-8");
    assertThat(Examples.errors(read("job.jdl", JDL.getBytes(ISO_8859_1))))
        .singleElement()
        .asString()
        .contains("job.jdl:2:13", "save the file as UTF-8");
    assertThat(read("job.jdl", "# café\nExecutable = \"/bin/true\"".getBytes(ISO_8859_1)).valid())
        .isTrue();
  }

  @Test
  void whatIsNoJobFileIsRefused() throws IOException {
    assertThat(Examples.said(read("a.out", new byte[] {127, 'E', 0})).getFirst())
        .contains("not a text file");
    assertThat(Examples.said(read("big.yaml", new byte[Source.MOST_BYTES + 1])).getFirst())
        .contains("at most 1.5 MiB");
    assertThat(Examples.said(JobFiles.read(folder, Examples.OFFLINE)).getFirst())
        .contains("is a folder");
    assertThat(Examples.said(JobFiles.read(folder.resolve("no"), Examples.OFFLINE)).getFirst())
        .contains("does not exist");
  }

  private Reading read(String name, byte[] bytes) throws IOException {
    return JobFiles.read(Files.write(folder.resolve(name), bytes), Examples.OFFLINE);
  }
}
