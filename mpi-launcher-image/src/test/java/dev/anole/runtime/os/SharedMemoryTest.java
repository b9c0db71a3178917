package dev.anole.runtime.os;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedMemoryTest {
  @TempDir Path folder;

  @Test
  void onlyNewSegmentsThatNobodyHasMappedAreDeleted() throws IOException {
    for (String name : List.of("mpich_left", "Intel_MPI_left", "mpich_old", "mpich_live", "data")) {
      Files.writeString(folder.resolve(name), "x");
    }
    assertThat(folder.resolve("mpich_old").toFile().setLastModified(1000)).isTrue();
    try (Arena mapping = Arena.ofConfined()) {
      try (FileChannel live = FileChannel.open(folder.resolve("mpich_live"))) {
        live.map(FileChannel.MapMode.READ_ONLY, 0, 1, mapping);
      }
      SharedMemory.deleteAbandonedSegments(folder.toFile(), 2000);
    }
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("mpich_old", "mpich_live", "data");
  }
}
