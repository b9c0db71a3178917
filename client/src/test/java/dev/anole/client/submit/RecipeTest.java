package dev.anole.client.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.anole.client.Variables;
import dev.anole.client.files.PackedJob;
import dev.anole.client.files.SandboxPacker;
import dev.anole.client.source.SourceProgram;
import dev.anole.crds.MpiJobSpec;
import dev.anole.crds.RecoveryPolicy;
import dev.anole.crds.SandboxSpec;
import dev.anole.crds.Site;
import dev.anole.crds.formats.JobFiles;
import dev.anole.crds.formats.ReadJob;
import dev.anole.crds.formats.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecipeTest {
  @TempDir Path folder;

  private Path manifest(String spec) throws IOException {
    return Files.writeString(
        folder.resolve("job.yaml"),
        "apiVersion: mpi.anole.dev/v1\nkind: MPIJob\nmetadata: {name: heat}\nspec: {image: i, "
            + spec
            + "}\n");
  }

  private static Recipe recipe(Path file, Overrides overrides, String... inputs) {
    return new Recipe(
        file,
        List.of(),
        List.of(),
        List.of(inputs).stream().map(Path::of).toList(),
        false,
        overrides);
  }

  private static MpiJobSpec spec(Recipe recipe) throws Recipe.Rejected {
    return recipe.forCluster(Site.DEFAULT).packed().getFirst().job().getSpec();
  }

  @Test
  void whatIsNotOverriddenIsTheFilesOwn() throws Exception {
    Path file =
        manifest(
            "workers: 2, maxWorkers: 3, spares: 1, command: [heat, -v], output: {files: [a]},"
                + " env: [{name: A, value: old}, {name: B, value: kept}]");
    Files.writeString(folder.resolve("mesh one.dat"), "m");
    Overrides overrides =
        new Overrides(
            Map.of("workers", 5, "recovery", RecoveryPolicy.SPAWN),
            List.of("two words"),
            List.of("b"),
            Map.of("A", "$(B) $$"));
    MpiJobSpec spec = spec(recipe(file, overrides, "mesh one.dat"));
    assertThat(List.of(spec.workers(), spec.maxWorkers(), spec.spares())).containsExactly(5, 5, 1);
    assertThat(spec.recovery()).isEqualTo(RecoveryPolicy.SPAWN);
    assertThat(spec.command()).containsExactly("heat", "-v", "two words");
    assertThat(spec.output().files()).containsExactly("a", "b");
    assertThat(Variables.resolve(spec.env())).isEqualTo(Map.of("A", "$(B) $$", "B", "kept"));
    assertThat(spec.sandbox().files())
        .extracting(SandboxSpec.File::path)
        .containsExactly("mesh one.dat");
  }

  @Test
  void aSourceFileIsCompiledOnAsManyWorkersAsItsRanksNeed() throws Exception {
    Path file = Files.writeString(folder.resolve("My Solver.c"), "int main() {}");
    Map<String, Object> size = Map.of("ranks", 5, "slotsPerWorker", 2);
    Recipe recipe = recipe(file, new Overrides(size, List.of(), List.of(), Map.of()));
    MpiJobSpec spec = spec(recipe);
    assertThat(spec.workers()).isEqualTo(3);
    assertThat(spec.hooks().pre()).contains("mpicc", "'./My Solver.c'");
    assertThat(spec.output()).isEqualTo(SourceProgram.ALL_FILES);
    assertThat(recipe.forThisMachine().packed().getFirst().name()).startsWith("my-solver-");
  }

  @Test
  void aBrokenFileIsRejectedWithItsPlace() throws IOException {
    Recipe recipe = recipe(manifest("workers: 1, command: [x], spars: 1"), Overrides.NONE);
    assertThatThrownBy(recipe::namespace)
        .isInstanceOfSatisfying(
            Recipe.Rejected.class,
            rejected ->
                assertThat(rejected.errors().toString()).contains("job.yaml:4:", "spares?"));
  }

  @Test
  void argumentsForAScriptAreRefusedAndNotDropped() throws IOException {
    Overrides arguments = new Overrides(Map.of(), List.of("x"), List.of(), Map.of());
    Recipe recipe = recipe(manifest("workers: 1, script: date"), arguments);
    assertThatThrownBy(recipe::forThisMachine).hasMessageContaining("only be given in its file");
  }

  @Test
  void aStagedJobHasTheWholeOfALargeSandbox() throws Exception {
    Files.createDirectories(folder.resolve("data/empty"));
    Files.write(folder.resolve("data/big"), new byte[1 << 20]);
    Path file =
        manifest(
            "workers: 1, command: [x], after: [other], sandbox: {files: [{path: data},"
                + " {path: go.sh, text: date, executable: true}]}");
    PackedJob packed = recipe(file, Overrides.NONE).forThisMachine().packed().getFirst();
    Path copy;
    try (StagedJob staged = StagedJob.of(packed)) {
      copy = staged.manifest().getParent();
      ReadJob read =
          JobFiles.read(staged.manifest(), ReadOptions.of(Site.DEFAULT)).jobs().getFirst();
      assertThat(read.job().getSpec().after()).isNull();
      assertThat(SandboxPacker.pack(read).upload().orElseThrow().bytes()).isEqualTo((1 << 20) + 4);
      assertThat(copy.resolve("go.sh")).hasContent("date").isExecutable();
      assertThat(copy.resolve("data/empty")).isDirectory();
    }
    assertThat(copy).doesNotExist();
    assertThat(folder.resolve("data/big")).exists();
  }
}
