package dev.anole.eclipse.launch.run;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TallyTest {
  @Test
  void theLastOfSeveralJobsGivesASummaryThatNamesTheTrouble() {
    assertThat(new Tally(1).count("alone", Tally.Outcome.FAILED)).isEmpty();
    Tally tally = new Tally(3);
    assertThat(tally.count("a", Tally.Outcome.FAILED)).isEmpty();
    assertThat(tally.count("b", Tally.Outcome.SUCCEEDED)).isEmpty();
    assertThat(tally.count("c", Tally.Outcome.INCOMPLETE))
        .contains(
            "of the 3 jobs, 1 succeeded; 1 succeeded, with output that has not come (c); 1 failed (a)");
  }
}
