package dev.anole.e2e.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Tally;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.awaitility.core.ConditionTimeoutException;
import org.awaitility.core.ThrowingRunnable;

/** One job of the soak, and the checks on it. A violation is an {@link AssertionError}. */
final class Subject {
  final Tally tally;
  final ClusterJob job;

  private final Schedule.Job plan;

  /** A frozen agent cannot pause its ranks, so they run for a moment when all of them thaw. */
  private final Set<String> thawed = ConcurrentHashMap.newKeySet();

  private volatile List<Pod> lastPods = List.of();
  private volatile JsonNode lastStatus = MissingNode.getInstance();
  private volatile boolean toldToFinish;
  private volatile boolean mustRestart;
  private List<Tally.Holder> holders = List.of();
  private int restarts;
  private int warnings;

  Subject(Schedule.Job plan, Namespace namespace) {
    this.plan = plan;
    Tally.Spec spec =
        Tally.named(plan.name(), plan.workers())
            .slots(plan.slots())
            .with(
                "recovery: %s, spares: %d"
                    .formatted(plan.heals() ? "Spawn" : "Restart", plan.spares()))
            .with("workerLease: %dms, recoveryTimeout: 10s".formatted(Schedule.LEASE.toMillis()))
            .with("failureLimit: 100, restartOn: [137]")
            // Without a request, a pod gets no CPU while any other wants it.
            .with("resources: {requests: {cpu: 50m}}")
            .withPod("terminationGracePeriodSeconds: 2");
    if (plan.warning() != Schedule.Warning.NONE) {
      spec.with("warning: {grace: 2s}");
    }
    if (plan.warning() == Schedule.Warning.HEEDED) {
      spec.habit("leave");
    }
    tally = spec.submit(namespace);
    job = tally.job();
  }

  /**
   * The pods that run and are not being deleted, by name; as last seen if the API server is off.
   */
  List<Pod> livePods(String... roles) {
    try {
      lastPods =
          Namespace.API
              .pods()
              .inNamespace(job.namespace().name)
              .withLabel("mpi.anole.dev/job", job.name())
              .list()
              .getItems();
    } catch (KubernetesClientException apiIsOff) {
      // The last list must do.
    }
    return lastPods.stream()
        .filter(
            pod -> List.of(roles).contains(pod.getMetadata().getLabels().get("mpi.anole.dev/role")))
        .filter(pod -> pod.getStatus().getPhase().equals("Running") && !pod.isMarkedForDeletion())
        .sorted(Comparator.comparing(pod -> pod.getMetadata().getName()))
        .toList();
  }

  List<Pod> livePods() {
    return livePods("launcher", "worker", "spare");
  }

  /** Likewise as last seen if the API server is off. */
  String phase() {
    try {
      lastStatus = job.status();
    } catch (KubernetesClientException apiIsOff) {
      // The last status must do.
    }
    return lastStatus.path("phase").asText();
  }

  boolean isLive() {
    return tally.answer().isEmpty() && !phase().matches("Succeeded|Failed");
  }

  void noteThawed(Pod worker) {
    thawed.add(worker.getMetadata().getName());
  }

  /** No program could heal from what has just happened, so a restart is no fallback. */
  void noteRestartDue() {
    mustRestart = true;
  }

  void tellToFinish() {
    toldToFinish = true;
    tally.tellToFinish();
  }

  /** Waits until the job has recovered or, if it was told to, has finished. */
  void check(Score score) {
    if (toldToFinish) {
      within("hang: it does not end", () -> assertThat(soundPhase()).isEqualTo("Succeeded"));
      assertThat(tally.answer()).as("%s: false success: no answer", job.name()).isPresent();
      assertThat(tally.answer().orElseThrow())
          .as("%s: wrong answer", job.name())
          .matches(tally::isRight);
      within("leaked pod", this::assertOnlyLogsRemain);
    } else {
      long step = tally.step();
      within("hang: it does not compute", () -> assertComputesBeyond(step));
      within("leaked or missing pod", this::assertWhole);
      long later = tally.step();
      within("hang: it does not compute", () -> assertComputesBeyond(later));
    }
    assertThat(tally.overlaps().stream().filter(line -> !thawed.contains(line.split(" ", 2)[0])))
        .as("%s: a rank ran twice", job.name())
        .isEmpty();
    countRecoveries(score);
  }

  private void assertComputesBeyond(long step) {
    assertThat(soundPhase()).isEqualTo("Running");
    assertThat(tally.step()).isGreaterThan(step);
  }

  private void assertWhole() {
    assertThat(soundPhase()).isEqualTo("Running");
    assertThat(names(livePods("launcher"))).hasSize(1);
    assertThat(names(livePods("spare"))).hasSize(plan.spares());
    assertThat(names(livePods("worker")))
        .hasSize(plan.workers())
        .containsAll(tally.holders().stream().map(Tally.Holder::worker).toList());
  }

  private void assertOnlyLogsRemain() {
    assertThat(job.pods("worker")).isEmpty();
    assertThat(job.pods("spare")).isEmpty();
    assertThat(job.podsInRole("launcher").stream().map(pod -> pod.getStatus().getPhase()))
        .isSubsetOf("Succeeded", "Failed");
  }

  /** The phase, unless it is an end that the job should not have met. */
  private String soundPhase() {
    String phase = phase();
    if (phase.equals("Failed")) {
      throw new WrongEnd("failed: " + lastStatus.path("message").asText());
    }
    if (phase.equals("Succeeded") && !toldToFinish) {
      throw new WrongEnd("false success: it was not told to finish");
    }
    return phase;
  }

  private void countRecoveries(Score score) {
    int restarted = lastStatus.path("restarts").asInt() - restarts;
    boolean leftWhenWarned =
        plan.warning() == Schedule.Warning.HEEDED && tally.warned().size() > warnings;
    if (restarted > 0) {
      score.restarted(restarted, plan.heals() && !mustRestart && !leftWhenWarned);
    } else if (!holders.isEmpty() && !holders.equals(tally.holders())) {
      score.healed();
    }
    restarts += restarted;
    holders = tally.holders();
    warnings = tally.warned().size();
    mustRestart = false;
  }

  private void within(String violation, ThrowingRunnable assertion) {
    try {
      Namespace.eventually()
          .pollInterval(Duration.ofMillis(300))
          .ignoreExceptionsInstanceOf(KubernetesClientException.class)
          .untilAsserted(assertion);
    } catch (ConditionTimeoutException e) {
      throw new AssertionError(job.name() + ": " + violation + ": " + e.getMessage(), e);
    } catch (WrongEnd e) {
      throw new AssertionError(job.name() + ": " + e.getMessage(), e);
    }
  }

  private static List<String> names(List<Pod> pods) {
    return pods.stream().map(pod -> pod.getMetadata().getName()).toList();
  }

  /** Ends a wait at once, where a failed assertion would be tried again. */
  private static final class WrongEnd extends RuntimeException {
    WrongEnd(String message) {
      super(message);
    }
  }
}
