package dev.anole.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ElectionTest {
  private static final Duration TICK = Duration.ofMillis(500);

  private Lease stored;
  private int version;
  private long now;

  private final Replica first = new Replica("first", 0);
  private final Replica second = new Replica("second", Duration.ofDays(1).toNanos());

  @Test
  void oneLeadsForAsLongAsItRenews() {
    run(TICK, first, second);
    OptionalLong term = first.election.term();

    run(Duration.ofMinutes(1), first, second);

    assertThat(first.election.term()).isPresent().isEqualTo(term);
  }

  @Test
  void aLeaderThatResignsIsSucceededAtOnce() {
    run(TICK, first, second);

    first.election.resign();
    run(TICK, second);

    assertThat(second.election.term()).isPresent();
  }

  @Test
  void aFrozenLeaderKnowsThatItIsOutBeforeItsSuccessorIsIn() {
    run(TICK, first, second);

    run(Election.LEASE.plus(TICK), second);
    assertThat(second.election.term()).isPresent();

    run(Duration.ofMinutes(1), first, second);
    assertThat(second.election.term()).isPresent();
  }

  @Test
  void anOutageEndsTheTermAndItsEndBeginsAnother() {
    run(TICK, first, second);
    OptionalLong before = first.election.term();

    first.cutOff = true;
    second.cutOff = true;
    run(Duration.ofMinutes(1), first, second);
    assertThat(first.election.term()).isEmpty();
    first.cutOff = false;
    second.cutOff = false;
    run(TICK, first, second);

    assertThat(first.election.term()).isPresent().isNotEqualTo(before);
  }

  @Test
  void aStandbyThatIsBackFirstAfterAnOutageLetsTheLeaderCarryOn() {
    run(TICK, first, second);
    now += Duration.ofMinutes(1).toNanos();
    second.cutOff = true;
    assertThatThrownBy(second.election::campaign).hasMessage("cut off");
    second.cutOff = false;

    run(TICK, second, first);

    assertThat(first.election.term()).isPresent();
  }

  @Test
  void anAnswerThatComesTooLateGivesNoCertainty() {
    first.latency = Election.CERTAINTY;

    first.election.campaign();

    assertThat(first.election.term()).isEmpty();
  }

  @Test
  void twoNeverLeadAtOnceHoweverTheyAreCutOff() {
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      first.cutOff = random.nextBoolean();
      second.cutOff = random.nextBoolean();
      run(TICK.multipliedBy(random.nextInt(24)), first, second);
    }
    assertThat(version).isGreaterThan(1000);
  }

  /** Insists at every tick that there is at most one leader. */
  private void run(Duration time, Replica... awake) {
    for (long tick = 0; tick < time.dividedBy(TICK); tick++) {
      for (Replica replica : awake) {
        if (!replica.cutOff) {
          replica.election.campaign();
        }
        assertThat(first.election.term().isPresent() && second.election.term().isPresent())
            .isFalse();
      }
      now += TICK.toNanos();
    }
  }

  private final class Replica implements Election.Store {
    final Election election;
    boolean cutOff;
    Duration latency = Duration.ZERO;

    Replica(String name, long clockOffset) {
      election = new Election(this, "lease", name, () -> now + clockOffset);
    }

    @Override
    public Optional<Lease> read() {
      if (cutOff) {
        throw new IllegalStateException("cut off");
      }
      return Optional.ofNullable(stored);
    }

    @Override
    public Optional<Lease> write(Lease lease) {
      assertThat(lease.getMetadata().getResourceVersion())
          .isEqualTo(stored == null ? null : Integer.toString(version));
      version++;
      stored =
          lease
              .edit()
              .editMetadata()
              .withResourceVersion(Integer.toString(version))
              .endMetadata()
              .build();
      now += latency.toNanos();
      return Optional.of(stored);
    }
  }
}
