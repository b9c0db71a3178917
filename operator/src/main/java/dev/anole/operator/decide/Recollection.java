package dev.anole.operator.decide;

import dev.anole.operator.pods.ObservedPod;
import dev.anole.protocol.link.Endpoint;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a leader has learnt of a job that is in neither its status nor its pods. A new leader starts
 * with none, which may delay a decision but never makes one wrong.
 *
 * @param since when this leader first looked at the job
 * @param lastHeard when the current coordinator last spoke, or else when the wait for it began
 * @param complaint of one of the agents that cannot reach the coordinator
 * @param disrupted when Kubernetes was seen taking workers away, by number. A pod may be gone
 *     before a pass sees it
 * @param stop what the coordinator has been told to do
 */
public record Recollection(
    Instant since,
    Instant lastHeard,
    Optional<Complaint> complaint,
    Map<Integer, Instant> disrupted,
    Optional<Stop> stop) {

  /**
   * An agent that still cannot get through to a connected coordinator says so again within this.
   */
  static final Duration COMPLAINT_INTERVAL = Duration.ofSeconds(5);

  private static final Duration DISRUPTION_IS_NEWS = Duration.ofSeconds(30);

  /** An agent's repeated failure to reach an address. */
  public record Complaint(int worker, Endpoint unreachable, Instant first, Instant latest) {}

  public static Recollection startingAt(Instant now) {
    return new Recollection(now, now, Optional.empty(), Map.of(), Optional.empty());
  }

  /** The current coordinator has registered, reported or sent a keep-alive. */
  public Recollection heard(Instant now) {
    return new Recollection(since, now, complaint, disrupted, stop);
  }

  /** Stays with one agent for as long as that complains, so that the status does not flicker. */
  public Recollection complained(int worker, Endpoint unreachable, Instant now) {
    Optional<Complaint> ongoing =
        complaint.filter(old -> old.latest().plus(COMPLAINT_INTERVAL).isAfter(now));
    if (ongoing.filter(old -> old.worker() != worker).isPresent()) {
      return this;
    }
    Instant first =
        ongoing
            .filter(old -> old.unreachable().equals(unreachable))
            .map(Complaint::first)
            .orElse(now);
    return new Recollection(
        since,
        lastHeard,
        Optional.of(new Complaint(worker, unreachable, first, now)),
        disrupted,
        stop);
  }

  /** A pod of the job has changed or has been deleted. */
  public Recollection saw(ObservedPod pod, Instant now) {
    if (!pod.isDisrupted() || pod.grant().isEmpty()) {
      return this;
    }
    Map<Integer, Instant> latest = new TreeMap<>(recentlyDisrupted(now));
    latest.put(pod.grant().get().number(), now);
    return new Recollection(since, lastHeard, complaint, latest, stop);
  }

  public Recollection stopping(Stop order) {
    return new Recollection(since, lastHeard, complaint, disrupted, Optional.of(order));
  }

  /** The decision has been carried out. */
  public Recollection after(Decision decision, Instant now) {
    return switch (decision) {
      case Decision.Provision provision -> provision.stop().map(this::stopping).orElse(this);
      case Decision.ReplaceLauncher _ ->
          new Recollection(since, now, Optional.empty(), disrupted, stop);
      case Decision.Suspend _, Decision.Resume _ -> startingAt(now);
      case Decision.Await _, Decision.End _, Decision.Rest _ -> this;
    };
  }

  Map<Integer, Instant> recentlyDisrupted(Instant now) {
    Map<Integer, Instant> recent = new TreeMap<>(disrupted);
    recent.values().removeIf(time -> time.plus(DISRUPTION_IS_NEWS).isBefore(now));
    return recent;
  }
}
