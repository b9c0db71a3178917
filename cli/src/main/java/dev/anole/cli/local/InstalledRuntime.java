package dev.anole.cli.local;

import dev.anole.protocol.manager.RuntimeLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the runtime that came with this command. */
public final class InstalledRuntime {
  private InstalledRuntime() {}

  public static RuntimeLayout find() throws IOException {
    String root = System.getProperty(RuntimeLayout.ROOT_PROPERTY);
    if (root == null || !Files.isDirectory(Path.of(root))) {
      throw new IOException(
          "a local run needs Anole's Linux runtime, which is not installed beside this command");
    }
    return new RuntimeLayout(Path.of(root).toRealPath().toString());
  }
}
