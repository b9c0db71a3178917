package dev.anole.runtime.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LeaseTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 10, 600})
  void ranksArePausedBeforeTheCoordinatorCanCondemnThem(int seconds) {
    Lease lease = new Lease(Duration.ofSeconds(seconds), 0);
    lease.renew(5000);
    lease.renew(10); // A late answer to an early ping.
    long verdict = 5000 + seconds * 1000L;
    assertThat(lease.isValid(5000 + seconds * 500L)).isTrue();
    // The lease is looked at once per ping.
    assertThat(lease.isValid(verdict - 2 * lease.pingIntervalMillis())).isFalse();
  }
}
