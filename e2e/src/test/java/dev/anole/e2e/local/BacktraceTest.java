package dev.anole.e2e.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Deadlock;
import dev.anole.e2e.support.Toolchain;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The stacks that a stalled job leaves in its log. */
@Tag("local")
class BacktraceTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void aDeadlockBelowAWrapperShowsItsTwoLines(Toolchain toolchain) throws IOException {
    Command.Result result =
        toolchain.runScript(
            folder,
            "mpicc -g -O2 -o deadlock deadlock.c; mpirun sh -c 'timeout 600 ./deadlock; exit'",
            ", stallTimeout: 6s" + Toolchain.sandbox(Deadlock.SOURCE));
    assertThat(result.code()).as(result.output()).isEqualTo(124);
    Deadlock.assertShownIn(result.output());
  }
}
