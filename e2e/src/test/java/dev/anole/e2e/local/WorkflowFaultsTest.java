package dev.anole.e2e.local;

import java.nio.file.Path;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkflowFaultsTest {
  @Tag("local")
  @ParameterizedTest
  @ValueSource(ints = {0, 3})
  void aWorkflowComesThrough(int faults, @TempDir Path scratch) throws Exception {
    try (StrickenWorkflow job = new StrickenWorkflow(scratch, 1)) {
      job.check(faults);
    }
  }

  @Tag("soak")
  @RepeatedTest(40)
  void manyWorkflowsComeThrough(RepetitionInfo round, @TempDir Path scratch) throws Exception {
    try (StrickenWorkflow job = new StrickenWorkflow(scratch, round.getCurrentRepetition())) {
      System.out.println("SOAK workflow " + round.getCurrentRepetition() + ": " + job.check(4));
    }
  }
}
