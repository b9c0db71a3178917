package dev.anole.operator;

import dev.anole.crds.Provisioning;
import dev.anole.operator.decide.Decision.Provision;
import dev.anole.operator.decide.Observation;
import dev.anole.operator.pods.NamespaceRules;
import dev.anole.operator.pods.Obstacle;
import dev.anole.operator.pods.Placement;
import dev.anole.operator.pods.PodFactory;
import dev.anole.protocol.plan.Grant;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/** One pass's attempt to create a job's missing pods. */
final class PodCreation {
  /** More would keep the coordinator waiting too long for its commit. The next pass goes on. */
  static final int MOST_PER_PASS = 256;

  private final PodMaker maker;
  private final PodFactory factory;
  private final JobMemory memory;
  private final Observation seen;
  private final Provision decision;

  private final Set<String> created = ConcurrentHashMap.newKeySet();
  private final Queue<Obstacle> refusals = new ConcurrentLinkedQueue<>();
  private boolean cutShort;

  PodCreation(
      Cluster cluster, PodFactory factory, JobMemory memory, Observation seen, Provision decision) {
    maker = new PodMaker(cluster, seen.job(), memory);
    this.factory = factory;
    this.memory = memory;
    this.seen = seen;
    this.decision = decision;
  }

  void run() {
    boolean backingOff = memory.isBackingOff(seen.now());
    // While it backs off, only what is newly asked for is tried.
    List<Grant> due =
        decision.allowed().stream()
            .filter(grant -> !backingOff || grant.number() >= seen.status().history().nextWorker())
            .filter(grant -> !isLeftOver(nameOf(grant)))
            .toList();
    cutShort = due.size() > MOST_PER_PASS;
    boolean launcherDue =
        decision.launcherMissing() && !backingOff && !isLeftOver(seen.launcherName());
    if (launcherDue || !due.isEmpty()) {
      create(launcherDue, due.subList(0, Math.min(due.size(), MOST_PER_PASS)));
    }
    Optional<Obstacle> worst =
        refusals.stream()
            .min(
                Comparator.comparing((Obstacle refusal) -> !refusal.permanent())
                    .thenComparing(Obstacle::message));
    if (worst.isPresent()) {
      memory.refused(worst.get(), Instant.now());
    } else if (!backingOff || (pendingWorkers().isEmpty() && !launcherPending())) {
      memory.refusal = null;
    }
  }

  /** What is still to be created afterwards. */
  Provisioning remaining() {
    return new Provisioning(
        launcherPending(),
        seen.status().provisioning().launcherCrashes(),
        pendingWorkers(),
        decision.suspectNodes());
  }

  Optional<Obstacle> obstacle() {
    if (memory.refusal != null) {
      return Optional.of(memory.refusal.obstacle());
    }
    if (decision.launcherMissing() && isLeftOver(seen.launcherName())) {
      return Optional.of(Obstacle.nameInUse(seen.launcherName()));
    }
    return decision.allowed().stream()
        .map(this::nameOf)
        .filter(this::isLeftOver)
        .findFirst()
        .map(Obstacle::nameInUse);
  }

  Optional<Duration> lookAgain() {
    if (memory.refusal != null) {
      return Optional.of(Duration.between(Instant.now(), memory.refusal.retryAt()));
    }
    return cutShort ? Optional.of(Duration.ZERO) : Optional.empty();
  }

  private void create(boolean launcher, List<Grant> grants) {
    maker.prepare().ifPresent(refusals::add);
    Batch needed = new Batch();
    if (launcher && refusals.isEmpty()) {
      needed.start(
          () ->
              note(
                  seen.launcherName(),
                  createPod(rules -> factory.launcher(seen.status().epoch(), rules))));
    }
    createWorkers(needed, grants.stream().filter(grant -> !grant.spare()).toList());
    // One round trip later, so that spares cannot take the quota that the job needs to run.
    createWorkers(new Batch(), grants.stream().filter(Grant::spare).toList());
  }

  private void createWorkers(Batch batch, List<Grant> grants) {
    for (Grant grant : grants) {
      if (refusals.isEmpty()) {
        batch.start(
            () ->
                note(
                    nameOf(grant),
                    createPod(rules -> factory.worker(grant, seen.coordinator(), rules))));
      }
    }
    batch.finish();
  }

  private Optional<Obstacle> createPod(Function<NamespaceRules, Pod> design) {
    return maker.create(rules -> Placement.avoiding(decision.avoided(), design.apply(rules)));
  }

  private void note(String pod, Optional<Obstacle> refusal) {
    refusal.ifPresentOrElse(refusals::add, () -> created.add(pod));
  }

  private boolean launcherPending() {
    return decision.launcherMissing() && !created.contains(seen.launcherName());
  }

  private List<Integer> pendingWorkers() {
    return decision.pending().stream()
        .filter(number -> !created.contains(seen.plan().workerName(number)))
        .toList();
  }

  /** Its deletion starts a pass, so there is no need to keep trying. */
  private boolean isLeftOver(String pod) {
    return seen.pods().isLeftOver(pod);
  }

  private String nameOf(Grant grant) {
    return seen.plan().workerName(grant.number());
  }
}
