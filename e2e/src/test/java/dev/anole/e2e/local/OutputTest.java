package dev.anole.e2e.local;

import static dev.anole.e2e.support.Command.runLocal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Transcript;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("local")
class OutputTest {
  @Test
  void linesWrittenInPiecesNeverMix() {
    String script =
        "for i in $(seq 300); do printf 'r%s ' $OMPI_COMM_WORLD_RANK; printf '%s ' $i; printf '%05000d\\n' 0; done";
    List<String> lines =
        runLocal("--workers 2 --slots 2", "sh", "-c", script).output().lines().toList();
    assertThat(lines).hasSize(1200);
    for (int rank = 0; rank < 4; rank++) {
      String prefix = "r" + rank + " ";
      assertThat(lines.stream().filter(line -> line.startsWith(prefix)))
          .containsExactlyElementsOf(
              IntStream.rangeClosed(1, 300)
                  .mapToObj(i -> prefix + i + " " + "0".repeat(5000))
                  .toList());
    }
  }

  @Test
  void unfinishedLastLinesAreKeptApart() {
    assertThat(runLocal("-np 2", "printf", "end").output()).isEqualTo("end\nend");
  }

  @Test
  void binaryOutputAndTheTwoStreamsStayAsTheyAre(@TempDir Path folder) throws Exception {
    byte[] noise = new byte[5 << 20];
    new Random(1).nextBytes(noise);
    Arrays.fill(noise, 1 << 20, 4 << 20, (byte) 'x'); // One line far beyond the longest whole one.
    Path input = Files.write(folder.resolve("in"), noise);
    Process job =
        Command.localRun("-np 1", "sh", "-c", "cat \"$0\"; echo trouble >&2", input.toString())
            .redirectOutput(folder.resolve("out").toFile())
            .redirectError(folder.resolve("err").toFile())
            .start();
    assertThat(job.waitFor(Transcript.PATIENCE)).isTrue();
    assertThat(Files.mismatch(input, folder.resolve("out"))).isEqualTo(-1);
    assertThat(folder.resolve("err")).hasContent("trouble");
  }

  @Test
  void aReaderThatStallsHoldsTheRanksBackAndLosesNothing(@TempDir Path folder) throws Exception {
    Path done = folder.resolve("done");
    String script = "yes 123456789 | head -c 20000000; touch \"$0\"";
    Process job =
        Command.localRun(
                "-np 1 --worker-lease 3s --recovery None", "sh", "-c", script, done.toString())
            .start();
    try (InputStream output = job.getInputStream()) {
      assertThat(output.read()).isEqualTo('1');
      Thread.sleep(5000); // Longer than the lease, which the stall must not cost the worker.
      assertThat(done).doesNotExist();
      assertThat(output.transferTo(OutputStream.nullOutputStream())).isEqualTo(20_000_000 - 1);
      assertThat(job.waitFor()).isZero();
    } finally {
      job.destroy();
    }
  }

  @Test
  void aReaderThatLeavesEndsTheJob() throws Exception {
    Process job = Command.localRun("-np 1", "yes").start();
    try {
      assertThat(job.getInputStream().read()).isEqualTo('y');
      job.getInputStream().close();
      assertThat(job.waitFor(Transcript.PATIENCE)).isTrue();
      assertThat(job.exitValue()).isEqualTo(141);
    } finally {
      job.destroy();
    }
  }
}
