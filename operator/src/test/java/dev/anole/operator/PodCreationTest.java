package dev.anole.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.crds.MpiJob;
import dev.anole.crds.Provisioning;
import dev.anole.operator.pods.NamespaceRules;
import dev.anole.operator.pods.Obstacle;
import io.fabric8.kubernetes.api.model.LimitRangeItem;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodCreationTest {
  private final FakeCluster cluster = new FakeCluster();
  private final JobMemory memory = new JobMemory();

  @Test
  void theSecretComesFirstAndSparesLast() {
    PodCreation creation = run(Scene.submitted());

    assertThat(cluster.created).hasSize(5).startsWith("secret").endsWith("heat-worker-2");
    assertThat(creation.remaining()).isEqualTo(Provisioning.NOTHING_PENDING);
    assertThat(creation.lookAgain()).isEmpty();
  }

  @Test
  void aLargeJobOverlapsItsRequestsAndTakesSeveralPasses() {
    cluster.latency = Duration.ofMillis(50);

    PodCreation creation =
        run(new Scene("image: i, command: [a], workers: " + (PodCreation.MOST_PER_PASS + 2)));

    assertThat(cluster.mostAtOnce.get()).isBetween(2, Batch.MOST_AT_ONCE);
    assertThat(creation.remaining().pendingWorkers()).hasSize(2);
    assertThat(creation.lookAgain()).contains(Duration.ZERO);
  }

  @Test
  void aQuotaIsTriedAgainOnlyAfterTheBackOff() {
    Scene scene = Scene.submitted();
    cluster.admission =
        pod -> pod.getMetadata().getName().equals("heat-worker-1") ? "exceeded quota: pods" : null;
    PodCreation first = run(scene);
    assertThat(first.obstacle().orElseThrow().reason()).isEqualTo("QuotaExceeded");
    assertThat(first.remaining().pendingWorkers()).containsExactly(1, 2);
    scene.store(first.remaining());
    scene.add(scene.factory.launcher(1, NamespaceRules.NONE_KNOWN));
    cluster.admission = _ -> null;

    scene.now = memory.refusal.retryAt().minusMillis(1);
    assertThat(run(scene).remaining().pendingWorkers()).containsExactly(1, 2);
    scene.now = memory.refusal.retryAt();
    PodCreation last = run(scene);
    assertThat(last.remaining()).isEqualTo(Provisioning.NOTHING_PENDING);
    assertThat(last.obstacle()).isEmpty();
  }

  @Test
  void aRestrictedNamespaceGetsWorkersThatAreNotRoot() {
    cluster.admission =
        pod ->
            pod.getSpec().getContainers().getFirst().getSecurityContext().getRunAsNonRoot() == null
                ? "violates PodSecurity \"restricted:latest\": runAsNonRoot != true"
                : null;

    assertThat(run(Scene.submitted()).remaining()).isEqualTo(Provisioning.NOTHING_PENDING);
  }

  @Test
  void aLimitRangeIsLearntFromARefusal() {
    cluster.limitRanges = List.of(Scene.JSON.unmarshal("max: {cpu: 1}", LimitRangeItem.class));
    cluster.admission =
        pod ->
            Scene.JSON.asJson(pod).contains("\"cpu\":\"2\"")
                ? "maximum cpu usage per Container is 1"
                : null;

    assertThat(run(Scene.submitted()).remaining()).isEqualTo(Provisioning.NOTHING_PENDING);
  }

  @Test
  void anEarlierJobsPodIsWaitedFor() {
    Scene scene = Scene.submitted();
    scene.add(Scene.worker(0)).getMetadata().getOwnerReferences().getFirst().setUid("uid-0");

    PodCreation creation = run(scene);

    assertThat(creation.obstacle()).contains(Obstacle.nameInUse("heat-worker-0"));
    assertThat(creation.remaining().pendingWorkers()).containsExactly(0);
  }

  @ParameterizedTest
  @CsvSource({
    "422, volumeMounts[0].name: Not found, true",
    "403, admission webhook denied the request, true",
    "403, failed quota: q: must specify limits.cpu, true",
    "403, exceeded quota: q, false",
    "403, error looking up service account lab/default, false",
    "500, failed calling webhook, false",
    "-1, connection refused, false"
  })
  void onlyARefusalThatCannotPassFailsTheJob(int code, String explanation, boolean permanent) {
    assertThat(Obstacle.toCreating("pod p", code, explanation).permanent()).isEqualTo(permanent);
  }

  @Test
  void anAllowanceGivesABurstAndThenARate() {
    Allowance allowance = new Allowance(2, Duration.ofSeconds(1));
    Instant start = Instant.parse("2027-01-01T12:00:00Z");

    assertThat(
            List.of(0, 0, 0, 1, 1).stream()
                .map(second -> allowance.take(start.plusSeconds(second))))
        .containsExactly(true, true, false, true, false);
  }

  private PodCreation run(Scene scene) {
    PodCreation creation =
        new PodCreation(cluster, scene.factory, memory, scene.observe(), scene.provision());
    creation.run();
    return creation;
  }

  private static final class FakeCluster extends Cluster {
    final List<String> created = new CopyOnWriteArrayList<>();
    final AtomicInteger mostAtOnce = new AtomicInteger();
    final AtomicInteger inFlight = new AtomicInteger();
    Duration latency = Duration.ZERO;
    List<LimitRangeItem> limitRanges = List.of();

    /** Why a pod is forbidden, or null. */
    Function<Pod, String> admission = _ -> null;

    FakeCluster() {
      super(null, null, null, null);
    }

    @Override
    Optional<Obstacle> createPrerequisites(MpiJob job) {
      created.add("secret");
      return Optional.empty();
    }

    @Override
    List<LimitRangeItem> limitRanges(MpiJob job) {
      return limitRanges;
    }

    @Override
    Optional<Obstacle> createPod(MpiJob job, Pod pod) {
      mostAtOnce.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
      LockSupport.parkNanos(latency.toNanos());
      inFlight.decrementAndGet();
      String refusal = admission.apply(pod);
      if (refusal != null) {
        return Optional.of(Obstacle.toCreating("pod", 403, refusal));
      }
      created.add(pod.getMetadata().getName());
      return Optional.empty();
    }
  }
}
