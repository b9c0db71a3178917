package dev.anole.runtime.agent;

import dev.anole.protocol.manager.Folders;
import dev.anole.protocol.manager.RuntimeEnvironment;
import dev.anole.runtime.model.WorldId;
import dev.anole.runtime.os.Native;
import dev.anole.runtime.os.SharedMemory;
import dev.anole.runtime.startup.Settings;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;

/** A worker's private folder for PMIx's and MPI's files, with a subfolder for each world. */
final class Scratch {

  private static final String SHARED_MEMORY = "/dev/shm";

  private final Path root;
  private final long created;

  /** A pod can always write to /dev/shm, even with a read-only root and no volume. */
  Scratch() throws IOException {
    String parent = Settings.optional(RuntimeEnvironment.SCRATCH).orElse(SHARED_MEMORY);
    try (Arena arena = Arena.ofConfined()) {
      // Java's own temporary folders would first seed a random generator, at a cost in start-up.
      long name = Native.libc("mkdtemp", Native.copy(arena, parent + "/anole-XXXXXX"));
      if (name == 0) {
        throw new IOException("cannot create a folder in " + parent);
      }
      root = Path.of(Native.string(name));
    }
    created = root.toFile().lastModified();
  }

  Path root() {
    return root;
  }

  Path of(WorldId world) {
    return root.resolve(world.namespace());
  }

  /** Call when a world's ranks here have ended. Restarts would otherwise fill /dev/shm. */
  void clear(WorldId world) {
    Folders.delete(of(world));
    SharedMemory.deleteAbandonedSegments(new File(SHARED_MEMORY), created);
  }
}
