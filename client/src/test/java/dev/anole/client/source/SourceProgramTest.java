package dev.anole.client.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.client.files.SandboxSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceProgramTest {
  @TempDir Path temporary;

  private void write(String path, String content) throws IOException {
    Files.createDirectories(temporary.resolve(path).getParent());
    Files.writeString(temporary.resolve(path), content);
  }

  private SourceProgram program(String home, String... sources) {
    return SourceProgram.of(
        Stream.of(sources).map(Path::of).toList(), temporary.resolve(home), List.of("-O1"));
  }

  @ParameterizedTest
  @CsvSource({
    "a.c b.f90 --steps x.c, 2",
    "a.c -- b.c, 1",
    "main.py other.py, 1",
    "solver input.c, 0",
    "a.c/run, 0",
    "A.F90 data.txt, 1"
  })
  void theFirstWordsAreTheSources(String line, int count) {
    assertThat(SourceProgram.countSources(List.of(line.split(" ", -1)))).isEqualTo(count);
  }

  @Test
  void localHeadersTravelAndKeepTheirPlaces() throws IOException {
    write("src/a.c", "\uFEFF#include \"../include/b.h\"\r\n#include <mpi.h>\n#include \"mpi.h\"\n");
    write("include/b.h", "  # include \"c.h\"\n");
    write("include/c.h", "#include \"b.h\"\n");
    write("src/unused.h", "");
    assertThat(program("src", "a.c").files())
        .map(SandboxSource::target)
        .containsExactly("src/a.c", "include/b.h", "include/c.h");
  }

  @Test
  void pythonsModulesTravelAndNothingIsCompiled() throws IOException {
    write("main.py", "import numpy as np, mesh\nfrom solvers.cg import solve\n");
    write("mesh.py", "");
    write("solvers/cg.py", "");
    write("solvers/huge.dat", "");
    SourceProgram program = program("", "main.py");
    assertThat(program.files())
        .map(SandboxSource::target)
        .containsExactly("main.py", "mesh.py", "solvers/cg.py");
    assertThat(program.compile()).isEmpty();
    assertThat(program.command()).containsExactly("python3", "-B", "./main.py");
  }

  @Test
  void eachLanguageHasItsCompilerAndNamesStayText() throws IOException {
    write("it's $(x).f90", "");
    write("io.c", "");
    assertThat(
            program("", "it's $(x).f90", "io.c")
                .compile()
                .orElseThrow()
                .lines()
                .filter(line -> line.startsWith("mpi")))
        .containsExactly(
            "mpicc -g -c -o .anole-build/0.o ./io.c -O1",
            "mpifort -g -o '.anole-build/it'\\''s $(x)' './it'\\''s $(x).f90' .anole-build/0.o -O1 -J.anole-build -lm");
  }
}
