package dev.anole.operator.pods;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.operator.Scene;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.manager.RuntimeEnvironment;
import dev.anole.protocol.manager.RuntimeLayout;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.SecurityContext;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.Volume;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PodFactoryTest {
  private static final String OURS = "image: anole/examples:1";

  @Test
  void theQuickPathHasNoVolume() {
    Scene scene = scene(OURS);

    for (Pod pod :
        new Pod[] {
          scene.factory.launcher(1, NamespaceRules.NONE_KNOWN), scene.add(Scene.worker(0))
        }) {
      assertThat(pod.getSpec().getVolumes()).isEmpty();
      assertThat(pod.getSpec().getInitContainers()).isEmpty();
      assertThat(pod.getSpec().getAutomountServiceAccountToken()).isFalse();
      assertThat(pod.getSpec().getEnableServiceLinks()).isFalse();
      assertThat(pod.hasOwnerReferenceFor(scene.job)).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      image: anole/examples                        | false
      image: anole/examples:1@sha256:00            | false
      image: other.test:5000/anole/examples        | true
      image: anole/examples, runtime: Injected     | true
      image: mine, runtime: FromImage              | false
      """)
  void theRuntimeIsInjectedUnlessTheImageHasIt(String spec, boolean injected) {
    assertThat(worker(spec).getInitContainers()).hasSize(injected ? 1 : 0);
  }

  @Test
  void manySlotsGetSharedMemoryUnlessTheTemplateHasIt() {
    assertThat(worker(OURS + ", slotsPerWorker: 2").getVolumes())
        .extracting(Volume::getName)
        .containsExactly("anole-shm");
    assertThat(
            worker(
                    OURS
                        + ", slotsPerWorker: 3, template: {spec: {containers: [{volumeMounts: [{name: mine, mountPath: /dev/shm}]}]}}")
                .getVolumes())
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        OURS + ", resources: {limits: {example.com/gpu: 1}}",
        OURS + ", template: {spec: {resourceClaims: [{name: gpu}]}}",
        "image: mine"
      })
  void oneSlotGetsSharedMemoryWithADeviceOrWhereThatIsFree(String spec) {
    assertThat(worker(spec).getVolumes()).extracting(Volume::getName).contains("anole-shm");
  }

  @Test
  void aWorkerHasTimeForItsWarningUnlessTheTemplateSaysOtherwise() {
    assertThat(worker(OURS).getTerminationGracePeriodSeconds()).isNull();
    assertThat(worker(OURS + ", warning: {grace: 59.5s}").getTerminationGracePeriodSeconds())
        .isEqualTo(70);
    assertThat(
            worker(OURS + ", warning: {}, template: {spec: {terminationGracePeriodSeconds: 5}}")
                .getTerminationGracePeriodSeconds())
        .isEqualTo(5);
  }

  @Test
  void autoscalersAreAskedNotToEvictUnlessTheTemplateAllowsIt() {
    Scene scene =
        scene(
            OURS + ", template: {metadata: {annotations: {karpenter.sh/do-not-disrupt: 'false'}}}");

    for (Pod pod :
        List.of(scene.factory.launcher(1, NamespaceRules.NONE_KNOWN), scene.add(Scene.spare(1)))) {
      assertThat(pod.getMetadata().getAnnotations())
          .containsEntry("cluster-autoscaler.kubernetes.io/safe-to-evict", "false")
          .containsEntry("karpenter.sh/do-not-disrupt", "false");
    }
  }

  @Test
  void onlyASpareKeepsApartFromItsJob() {
    Scene scene = scene(OURS);

    assertThat(scene.add(Scene.worker(0)).getSpec().getAffinity()).isNull();
    assertThat(
            Scene.JSON.asJson(
                scene.add(Scene.spare(1)).getSpec().getAffinity().getPodAntiAffinity()))
        .contains("preferredDuring", "\"mpi.anole.dev/job\":\"heat\"")
        .doesNotContain("requiredDuring");
  }

  @Test
  void aForbiddenNodeIsRuledOutOfEachOfTheTemplatesAlternatives() {
    Scene scene =
        scene(
            OURS
                + ", template: {spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists}]}, {matchExpressions: [{key: b, operator: Exists}]}]}}}}}");
    String before = Scene.JSON.asJson(scene.job);
    List<String> avoided = List.of("n1", "n2");

    Pod pod = Placement.avoiding(avoided, scene.add(Scene.worker(0)));

    assertThat(
            pod.getSpec()
                .getAffinity()
                .getNodeAffinity()
                .getRequiredDuringSchedulingIgnoredDuringExecution()
                .getNodeSelectorTerms())
        .hasSize(2)
        .allSatisfy(
            term -> {
              assertThat(term.getMatchExpressions()).hasSize(1);
              assertThat(term.getMatchFields())
                  .flatExtracting(field -> field.getValues())
                  .containsExactly("n1", "n2");
            });
    assertThat(new ObservedPod(pod).forbiddenNodes()).containsExactly("n1", "n2");
    assertThat(Scene.JSON.asJson(scene.job)).isEqualTo(before);
    assertThat(
            Placement.avoiding(
                    avoided,
                    scene(OURS + ", template: {spec: {nodeName: n1}}").add(Scene.worker(0)))
                .getSpec()
                .getAffinity())
        .isNull();
  }

  @Test
  void workersOnTheirHostsNetworkAreLetThroughToTheLauncher() {
    NetworkPolicies policies =
        new NetworkPolicies(NetworkPolicies.Scope.INGRESS, "ns", Map.of(), 1);
    assertThat(policies.forJob(scene(OURS).job).orElseThrow().getSpec().getIngress())
        .noneMatch(rule -> rule.getFrom().isEmpty());
    assertThat(
            policies
                .forJob(scene(OURS + ", template: {spec: {hostNetwork: true}}").job)
                .orElseThrow()
                .getSpec()
                .getIngress())
        .anyMatch(rule -> rule.getFrom().isEmpty());
  }

  @Test
  void anEvictionForTheNodesMemoryIsNoPreemption() {
    Scene scene = Scene.running();
    scene.setStatus(
        "heat-worker-1",
        "conditions: [{type: DisruptionTarget, status: 'True', reason: TerminationByKubelet, message: 'The node was low on resource: memory. '}]");
    assertThat(new ObservedPod(scene.pods.get("heat-worker-1")).isDisrupted()).isFalse();
  }

  @Test
  void theTemplateIsKeptButCannotDisplaceTheAgent() {
    Scene scene =
        scene(
            OURS
                + ", env: [{name: B}], template: {metadata: {labels: {team: a, mpi.anole.dev/role: launcher}}, spec: {restartPolicy: Always, containers: [{name: solver, args: [x], env: [{name: A}]}]}}");
    String before = Scene.JSON.asJson(scene.job);

    Pod pod =
        scene.factory.worker(
            Scene.spare(7), Optional.of(new Endpoint("127.0.0.2", 9)), NamespaceRules.NONE_KNOWN);

    Container ranks = pod.getSpec().getContainers().getFirst();
    assertThat(pod.getMetadata().getLabels())
        .containsEntry("team", "a")
        .containsEntry("mpi.anole.dev/role", "spare")
        .containsEntry("mpi.anole.dev/job", "heat");
    assertThat(pod.getSpec().getRestartPolicy()).isEqualTo("Never");
    assertThat(ranks.getCommand())
        .isEqualTo(RuntimeLayout.IN_IMAGE.command(RuntimeLayout.Program.AGENT));
    assertThat(ranks.getArgs()).isEmpty();
    assertThat(ranks.getEnv()).extracting(EnvVar::getName).startsWith("A", "B");
    assertThat(ranks.getEnv())
        .contains(
            new EnvVar(RuntimeEnvironment.COORDINATOR, "127.0.0.2:9", null),
            new EnvVar(RuntimeEnvironment.WORKER_NAME, "heat-worker-7", null));
    assertThat(Scene.JSON.asJson(scene.job)).isEqualTo(before);
  }

  @Test
  void theLauncherInheritsPlacementButNothingOfTheUsers() {
    PodSpec launcher =
        scene(
                OURS
                    + ", env: [{name: MINE}], resources: {limits: {example.com/gpu: 1}}, launcher: {tolerations: [{key: b}]}, template: {spec: {priorityClassName: high, automountServiceAccountToken: true, imagePullSecrets: [{name: own}], tolerations: [{key: a}], volumes: [{name: data}]}}")
            .factory
            .launcher(1, NamespaceRules.NONE_KNOWN)
            .getSpec();

    assertThat(launcher.getPriorityClassName()).isEqualTo("high");
    assertThat(launcher.getTolerations()).extracting(Toleration::getKey).containsExactly("a", "b");
    assertThat(launcher.getImagePullSecrets())
        .extracting(LocalObjectReference::getName)
        .containsExactly("own", "anole-pull");
    assertThat(launcher.getAutomountServiceAccountToken()).isFalse();
    assertThat(Scene.JSON.asJson(launcher)).doesNotContain("MINE", "gpu", "data", "anole/examples");
  }

  @Test
  void theLaunchersSizeIsAsDocumentedAndGivesWay() {
    ResourceRequirements usual = launcherSize("{}");
    assertThat(usual.getRequests()).isEqualTo(size("100m", "128Mi"));
    assertThat(usual.getLimits()).isEqualTo(size("2", "512Mi"));

    ResourceRequirements given = launcherSize("{requests: {memory: 1Gi}, limits: {cpu: 50m}}");
    assertThat(given.getRequests()).isEqualTo(size("50m", "1Gi"));
    assertThat(given.getLimits()).isEqualTo(size("50m", "1Gi"));
  }

  @Test
  void injectionKeepsAPodGuaranteed() {
    ResourceRequirements injector =
        worker("image: mine, resources: {limits: {cpu: 4, memory: 1Gi, example.com/gpu: 1}}")
            .getInitContainers()
            .getFirst()
            .getResources();

    assertThat(injector.getRequests()).isEqualTo(size("4", "1Gi")).isEqualTo(injector.getLimits());
  }

  @Test
  void aWorkerMayBeRootUnlessAdmissionObjects() {
    Scene scene = scene(OURS);
    SecurityContext usual = securityOf(scene.add(Scene.worker(0)).getSpec());
    SecurityContext restricted =
        securityOf(
            scene
                .factory
                .worker(Scene.worker(0), Optional.empty(), new NamespaceRules(true, List.of()))
                .getSpec());

    assertThat(usual.getAllowPrivilegeEscalation()).isFalse();
    assertThat(usual.getCapabilities().getDrop()).containsExactly("ALL");
    assertThat(usual.getSeccompProfile().getType()).isEqualTo("RuntimeDefault");
    assertThat(usual.getRunAsNonRoot()).isNull();
    assertThat(restricted)
        .isEqualTo(usual.edit().withRunAsNonRoot(true).withRunAsUser(65532L).build());
  }

  @Test
  void theTemplatesSecurityWinsInItsOwnContainerOnly() {
    PodSpec pod =
        worker(
            "image: mine, template: {spec: {securityContext: {runAsUser: 0, seccompProfile: {type: Unconfined}}, containers: [{securityContext: {capabilities: {add: [IPC_LOCK]}}}]}}");
    SecurityContext injector = pod.getInitContainers().getFirst().getSecurityContext();

    assertThat(securityOf(pod).getCapabilities().getDrop()).isEmpty();
    assertThat(securityOf(pod).getSeccompProfile()).isNull();
    assertThat(injector.getRunAsUser()).isEqualTo(65532);
    assertThat(injector.getReadOnlyRootFilesystem()).isTrue();
    assertThat(injector.getSeccompProfile().getType()).isEqualTo("RuntimeDefault");
  }

  private static Scene scene(String spec) {
    return new Scene("command: [heat], workers: 1, " + spec);
  }

  private static PodSpec worker(String spec) {
    return scene(spec).add(Scene.worker(0)).getSpec();
  }

  private static SecurityContext securityOf(PodSpec pod) {
    return pod.getContainers().getFirst().getSecurityContext();
  }

  private static ResourceRequirements launcherSize(String given) {
    return scene(OURS + ", launcher: {resources: " + given + "}")
        .factory
        .launcher(1, NamespaceRules.NONE_KNOWN)
        .getSpec()
        .getContainers()
        .getFirst()
        .getResources();
  }

  private static Map<String, Quantity> size(String cpu, String memory) {
    return Map.of("cpu", new Quantity(cpu), "memory", new Quantity(memory));
  }
}
