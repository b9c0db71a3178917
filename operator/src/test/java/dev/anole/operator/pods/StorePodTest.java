package dev.anole.operator.pods;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.operator.Scene;
import dev.anole.protocol.manager.RuntimeEnvironment;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimSpec;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.VolumeMount;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StorePodTest {
  private static final StoreDefaults DEFAULTS = new StoreDefaults(Optional.of("slow"), "10Gi");

  @Test
  void theJobsOwnClaimGoesWithItAndIsOpenedToItsPod() {
    Scene scene = Scene.submitted("output: {}");

    PersistentVolumeClaim claim = StorePod.claim(scene.job, DEFAULTS);
    PodSpec pod = store(scene);

    assertThat(claim.hasOwnerReferenceFor(scene.job)).isTrue();
    assertThat(claim.getSpec().getStorageClassName()).isEqualTo("slow");
    assertThat(pod.getVolumes().getFirst().getPersistentVolumeClaim().getClaimName())
        .isEqualTo(claim.getMetadata().getName());
    assertThat(pod.getSecurityContext().getFsGroup()).isEqualTo(65532);
  }

  @Test
  void theSpecsClassAndSizeWin() {
    Scene scene = Scene.submitted("output: {}, store: {storageClassName: fast, size: 1Ti}");

    PersistentVolumeClaimSpec claim = StorePod.claim(scene.job, DEFAULTS).getSpec();

    assertThat(claim.getStorageClassName()).isEqualTo("fast");
    assertThat(claim.getResources().getRequests()).containsEntry("storage", new Quantity("1Ti"));
  }

  @Test
  void aUsersVolumeIsUsedAsTheWorkersWouldAndNeverChowned() {
    PodSpec pod =
        store(
            Scene.submitted(
                "output: {}, store: {claimName: mine}, template: {spec: {securityContext: {runAsUser: 1000, fsGroup: 50}}}"));

    assertThat(pod.getSecurityContext().getFsGroup()).isNull();
    assertThat(pod.getSecurityContext().getRunAsUser()).isEqualTo(1000);
    assertThat(pod.getSecurityContext().getSupplementalGroups()).containsExactly(50L);
    assertThat(pod.getContainers().getFirst().getEnv())
        .contains(new EnvVar(RuntimeEnvironment.WORKSPACE, "/store/heat-uid-1", null));
  }

  @Test
  void itIsNeverRoot() {
    PodSpec pod =
        store(
            Scene.submitted(
                "output: {}, store: {claimName: mine}, template: {spec: {securityContext: {runAsUser: 0}}}"));

    assertThat(pod.getSecurityContext().getRunAsUser()).isNull();
    assertThat(pod.getContainers().getFirst().getSecurityContext().getRunAsNonRoot()).isTrue();
  }

  @Test
  void oneThatOnlyShowsHasTodaysImageAndNoCredential() {
    Scene scene = Scene.submitted("output: {}");
    PodFactory old =
        new PodFactory(Scene.INSTALLATION, scene.job, scene.plan, "anole/mpi-launcher:0");

    Container part = containerOf(old, StorePod.Purpose.TAKE_PART);
    Container show = containerOf(old, StorePod.Purpose.SHOW);

    assertThat(part.getImage()).isEqualTo("anole/mpi-launcher:0");
    assertThat(part.getEnv().getFirst().getValueFrom().getSecretKeyRef().getKey())
        .isEqualTo("store");
    assertThat(show.getImage()).isEqualTo(Scene.INSTALLATION.runtimeImage());
    assertThat(show.getEnv())
        .extracting(EnvVar::getName)
        .containsExactly(RuntimeEnvironment.WORKSPACE);
  }

  @Test
  void theJobsNetworkPolicySelectsIt() {
    Scene scene = Scene.submitted("hooks: {pre: make}");
    var policy =
        new NetworkPolicies(NetworkPolicies.Scope.BOTH, "anole-system", Map.of(), 7443)
            .forJob(scene.job);

    assertThat(
            StorePod.of(scene.factory, StorePod.Purpose.TAKE_PART, NamespaceRules.NONE_KNOWN)
                .getMetadata()
                .getLabels())
        .containsAllEntriesOf(policy.orElseThrow().getSpec().getPodSelector().getMatchLabels());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "hooks: {post: date} | anole-workspace",
        "output: {}, template: {spec: {volumes: [{name: big, emptyDir: {}}], containers: [{volumeMounts: [{name: big, mountPath: /anole}]}]}} | big"
      })
  void aWorkerThatUsesFilesHasOneWorkspace(String spec, String volume) {
    Container ranks =
        Scene.submitted(spec).add(Scene.worker(0)).getSpec().getContainers().getFirst();

    assertThat(ranks.getEnv()).contains(new EnvVar(RuntimeEnvironment.WORKSPACE, "/anole", null));
    assertThat(ranks.getVolumeMounts())
        .filteredOn(mount -> mount.getMountPath().equals("/anole"))
        .extracting(VolumeMount::getName)
        .containsExactly(volume);
  }

  private static Container containerOf(PodFactory factory, StorePod.Purpose purpose) {
    return StorePod.of(factory, purpose, NamespaceRules.NONE_KNOWN)
        .getSpec()
        .getContainers()
        .getFirst();
  }

  private static PodSpec store(Scene scene) {
    return StorePod.of(scene.factory, StorePod.Purpose.TAKE_PART, NamespaceRules.NONE_KNOWN)
        .getSpec();
  }
}
