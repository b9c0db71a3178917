package dev.anole.client.submit;

import dev.anole.client.Specs;
import dev.anole.client.files.PackedJob;
import dev.anole.crds.MpiJob;
import dev.anole.crds.SandboxSpec;
import dev.anole.crds.formats.manifest.ManifestWriter;
import dev.anole.protocol.manager.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One job as a manifest in a temporary folder, with its files, for the command to run locally. */
public final class StagedJob implements AutoCloseable {
  private final Path folder;

  private StagedJob(Path folder) {
    this.folder = folder;
  }

  /** The caller sees to it that the jobs that it waits for have succeeded. */
  public static StagedJob of(PackedJob packed) throws IOException, InterruptedException {
    StagedJob staged = new StagedJob(Files.createTempDirectory("anole-"));
    try {
      staged.write(packed);
      return staged;
    } catch (IOException | InterruptedException | RuntimeException e) {
      staged.close();
      throw e;
    }
  }

  public Path manifest() {
    // The folder's name is random, so no file of the sandbox has it.
    return folder.resolve("." + folder.getFileName() + ".yaml");
  }

  private void write(PackedJob packed) throws IOException, InterruptedException {
    MpiJob job = Specs.without(packed.job(), List.of("after"));
    if (packed.upload().isPresent()) {
      List<SandboxSpec.File> files =
          packed.upload().get().copyTo(folder).stream()
              .map(name -> new SandboxSpec.File(name, null, null, null))
              .toList();
      job = Specs.withSandbox(job, new SandboxSpec(files, null));
    }
    Files.writeString(manifest(), ManifestWriter.write(List.of(job)));
  }

  @Override
  public void close() {
    Folders.delete(folder);
  }
}
