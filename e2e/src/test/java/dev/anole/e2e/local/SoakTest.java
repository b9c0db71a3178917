package dev.anole.e2e.local;

import java.util.Random;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Tag;

@Tag("soak")
class SoakTest {
  /** The repetition's number seeds the choice of victims and moments. */
  @RepeatedTest(50)
  void heatHealsFromFiveLossesInTurn(RepetitionInfo run) throws InterruptedException {
    Random random = new Random(run.getCurrentRepetition());
    LosingRun.check(
        run.getCurrentRepetition() % 2,
        1000,
        random.ints(5, 0, 6).boxed().toList(),
        () -> random.nextInt(200));
  }
}
