package dev.anole.operator;

import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseBuilder;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One replica's bid for a Lease. The SDK's own election ends the process when the API server is
 * away, compares the clocks of different machines, and cannot tell a process that was frozen that
 * its term is over. Here each replica goes by its own monotonic clock alone.
 */
final class Election {
  /** A standby takes over a Lease that it has seen unchanged for this long. */
  static final Duration LEASE = Duration.ofSeconds(8);

  /** A leader is sure of its place for this long after it has asked for a renewal. */
  static final Duration CERTAINTY = Duration.ofSeconds(7);

  static final Duration RENEWAL = Duration.ofSeconds(1);

  /** Where the Lease is kept. */
  interface Store {
    Optional<Lease> read();

    /** Empty if another replica has written it since it was read. */
    Optional<Lease> write(Lease lease);
  }

  private final Store store;
  private final String name;
  private final String self;
  private final LongSupplier nanoClock;
  private @Nullable Lease seen;
  private long seenSince;
  private long renewedAt;

  /** Counts this replica's terms. Even between them, and odd during one. */
  private long term;

  Election(Store store, String name, String self, LongSupplier nanoClock) {
    this.store = store;
    this.name = name;
    this.self = self;
    this.nanoClock = nanoClock;
  }

  /** Empty unless this replica is certain to lead. A term that has lapsed never comes back. */
  synchronized OptionalLong term() {
    if (inOffice() && hasPassed(CERTAINTY, renewedAt)) {
      term++;
    }
    return inOffice() ? OptionalLong.of(term) : OptionalLong.empty();
  }

  /** Renews the Lease, or takes it if it is free. For one thread, which calls it often. */
  void campaign() {
    boolean leading = term().isPresent();
    if (leading && !hasPassed(RENEWAL, renewedAt)) {
      return;
    }
    Lease lease = leading && seen != null ? seen : observe();
    String holder = lease.getSpec().getHolderIdentity();
    // An earlier process of this pod is certain to be dead.
    boolean free =
        holder == null || holder.isEmpty() || holder.equals(self) || hasPassed(LEASE, seenSince);
    if (free) {
      long asked = nanoClock.getAsLong();
      seen = null; // If the write fails, what is stored is unknown.
      seen = store.write(heldBy(self, lease)).orElse(null);
      if (seen != null) {
        renewed(asked);
      }
    } else {
      endTerm();
    }
  }

  /** Lets another replica take over at once. Nothing may call {@link #campaign} from now on. */
  void resign() {
    endTerm();
    store
        .read()
        .filter(lease -> self.equals(lease.getSpec().getHolderIdentity()))
        .ifPresent(lease -> store.write(heldBy("", lease)));
  }

  /**
   * A failed read starts the wait afresh, so that a leader keeps its place through an outage. Just
   * after one, Kubernetes can take over a minute to point the Service at another.
   */
  private Lease observe() {
    Lease before = seen;
    seen = null;
    Lease lease =
        store
            .read()
            .orElseGet(
                () ->
                    new LeaseBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .endMetadata()
                        .withNewSpec()
                        .endSpec()
                        .build());
    seen = lease;
    if (!lease.equals(before)) {
      seenSince = nanoClock.getAsLong();
    }
    return lease;
  }

  private synchronized void renewed(long asked) {
    if (term().isEmpty()) {
      term++;
    }
    renewedAt = asked;
  }

  private synchronized void endTerm() {
    if (inOffice()) {
      term++;
    }
  }

  private boolean inOffice() {
    return term % 2 == 1;
  }

  private boolean hasPassed(Duration time, long since) {
    return nanoClock.getAsLong() - since >= time.toNanos();
  }

  private static Lease heldBy(String holder, Lease lease) {
    return new LeaseBuilder(lease)
        .editSpec()
        .withHolderIdentity(holder)
        .withLeaseDurationSeconds((int) LEASE.toSeconds())
        .withRenewTime(ZonedDateTime.now(ZoneOffset.UTC))
        .endSpec()
        .build();
  }
}
