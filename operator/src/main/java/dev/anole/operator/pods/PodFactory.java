package dev.anole.operator.pods;

import static java.util.Objects.requireNonNullElse;

import dev.anole.crds.JobLabels;
import dev.anole.crds.JobNames;
import dev.anole.crds.LauncherSpec;
import dev.anole.crds.MpiJob;
import dev.anole.crds.RuntimeSource;
import dev.anole.crds.WorkerTemplate;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.link.Identity.Role;
import dev.anole.protocol.manager.RuntimeEnvironment;
import dev.anole.protocol.manager.RuntimeLayout;
import dev.anole.protocol.manager.RuntimeLayout.Program;
import dev.anole.protocol.plan.Grant;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Pool;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EmptyDirVolumeSource;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarBuilder;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Builds the pods of one job. It adds a volume only where it must: each pod that has one starts 0.3
 * s later.
 *
 * @param runtimeImage the launcher image that the job started with
 */
public record PodFactory(Installation installation, MpiJob job, JobPlan plan, String runtimeImage) {
  /** Names the container of the coordinator or agent, which webhooks may put others in front of. */
  static final String MAIN_CONTAINER = "kubectl.kubernetes.io/default-container";

  private static final String RUNTIME_NAME = "anole-runtime";
  private static final String SHARED_MEMORY_NAME = "anole-shm";
  private static final String SHARED_MEMORY = "/dev/shm";
  private static final String WORKSPACE_NAME = "anole-workspace";
  private static final String WORKSPACE = "/anole";
  private static final String TERMINATION_MESSAGE = "/dev/termination-log";
  private static final String LOGS_EXPLAIN_FAILURE = "FallbackToLogsOnError";

  /** Spares too, which may get ranks at any time; and the launcher, whose log is the output. */
  private static final Map<String, String> DO_NOT_EVICT =
      Map.of(
          "cluster-autoscaler.kubernetes.io/safe-to-evict",
          "false",
          "karpenter.sh/do-not-disrupt",
          "true");

  /** What an agent needs after the warning's grace, to end its ranks and pass on their output. */
  private static final Duration TIME_TO_LEAVE = Duration.ofSeconds(10);

  private static final Duration USUAL_TERMINATION_GRACE = Duration.ofSeconds(30);

  public Pod launcher(int epoch, NamespaceRules rules) {
    PodSpec spec = ownPodSpec();
    spec.getContainers()
        .add(
            ownContainer(JobNames.LAUNCHER_CONTAINER, spec)
                .withCommand(RuntimeLayout.IN_IMAGE.command(Program.COORDINATOR))
                .withEnv(runtimeVariables(Role.COORDINATOR))
                .addToEnv(variable(RuntimeEnvironment.EPOCH, epoch))
                .addToEnv(variable(RuntimeEnvironment.LOG_INDEX, TERMINATION_MESSAGE))
                .withResources(new Sizes(rules.limits()).launcher(launcherSpec().resources()))
                .build());
    return ownPod(JobObjects.launcherName(job, epoch), JobLabels.LAUNCHER, spec);
  }

  private LauncherSpec launcherSpec() {
    return requireNonNullElse(job.getSpec().launcher(), LauncherSpec.UNSET);
  }

  /** What the launcher and the store have in common, which is all but their container. */
  PodSpec ownPodSpec() {
    PodSpec workers = WorkerTemplate.of(job.getSpec()).getSpec();
    LauncherSpec launcher = launcherSpec();
    PodSpec spec = new PodSpec();
    spec.setImagePullSecrets(workers.getImagePullSecrets());
    spec.setServiceAccountName(workers.getServiceAccountName()); // It may carry pull secrets too.
    spec.setServiceAccount(workers.getServiceAccount());
    spec.setPriorityClassName(workers.getPriorityClassName());
    spec.setNodeSelector(requireNonNullElse(launcher.nodeSelector(), Map.of()));
    spec.setAffinity(launcher.affinity());
    spec.getTolerations().addAll(workers.getTolerations());
    spec.getTolerations().addAll(requireNonNullElse(launcher.tolerations(), List.of()));
    addRuntimePullSecrets(spec);
    return spec;
  }

  Pod ownPod(String name, String role, PodSpec spec) {
    ObjectMeta inherited = new ObjectMeta();
    inherited
        .getAnnotations()
        .putAll(WorkerTemplate.of(job.getSpec()).getMetadata().getAnnotations());
    inherited.getAnnotations().keySet().retainAll(DO_NOT_EVICT.keySet());
    return pod(name, Map.of(JobLabels.ROLE, role), inherited, spec);
  }

  /**
   * The pod of a worker or a spare.
   *
   * @param coordinator saves the agent a question to the operator
   */
  public Pod worker(Grant grant, Optional<Endpoint> coordinator, NamespaceRules rules) {
    String name = plan.workerName(grant.number());
    PodTemplateSpec template = WorkerTemplate.of(job.getSpec());
    PodSpec spec = template.getSpec();
    spec.setHostname(name);
    if (grant.spare()) {
      spec.setAffinity(Placement.apartFromItsJob(spec.getAffinity(), plan.name()));
    }
    Duration toLeave = plan.limits().grace().plus(TIME_TO_LEAVE);
    if (spec.getTerminationGracePeriodSeconds() == null
        && toLeave.compareTo(USUAL_TERMINATION_GRACE) > 0) {
      spec.setTerminationGracePeriodSeconds(Math.ceilDiv(toLeave.toMillis(), 1000));
    }

    Container ranks = spec.getContainers().getFirst();
    ranks.setCommand(RuntimeLayout.IN_IMAGE.command(Program.AGENT));
    ranks.setTerminationMessagePolicy(LOGS_EXPLAIN_FAILURE);
    List<EnvVar> variables = runtimeVariables(Role.WORKER);
    variables.add(variable(RuntimeEnvironment.WORKER, grant.number()));
    variables.add(variable(RuntimeEnvironment.WORKER_NAME, name));
    variables.add(
        new EnvVarBuilder()
            .withName(RuntimeEnvironment.NODE)
            .withNewValueFrom()
            .withNewFieldRef("v1", "spec.nodeName")
            .endValueFrom()
            .build());
    coordinator.ifPresent(
        endpoint -> variables.add(variable(RuntimeEnvironment.COORDINATOR, endpoint)));
    ranks.getEnv().addAll(variables);
    Security.applyDefaults(ranks, spec, rules.nonRoot());

    if (plan.workflow().usesFiles()) {
      addWorkspace(spec, ranks);
    }
    if (needsRuntime(ranks)) {
      injectRuntime(spec, ranks, rules);
    }
    if (mayOutgrowSharedMemory(plan.pool(grant.pool()), spec, ranks)
        && !hasSharedMemory(spec, ranks)) {
      addEmptyDir(spec, SHARED_MEMORY_NAME, new EmptyDirVolumeSource("Memory", null));
      ranks.getVolumeMounts().add(mount(SHARED_MEMORY_NAME, SHARED_MEMORY, false));
    }

    Map<String, String> labels =
        Map.of(
            JobLabels.ROLE,
            role(grant),
            JobLabels.NUMBER,
            Integer.toString(grant.number()),
            JobLabels.POOL,
            grant.pool());
    return pod(name, labels, template.getMetadata(), spec);
  }

  public static String role(Grant grant) {
    return grant.spare() ? JobLabels.SPARE : JobLabels.WORKER;
  }

  /** A template may bring a larger or faster one, if it is new and each worker has its own. */
  private static void addWorkspace(PodSpec spec, Container ranks) {
    ranks.getEnv().add(variable(RuntimeEnvironment.WORKSPACE, WORKSPACE));
    List<String> fresh =
        spec.getVolumes().stream()
            .filter(volume -> volume.getEmptyDir() != null || volume.getEphemeral() != null)
            .map(volume -> volume.getName())
            .toList();
    if (ranks.getVolumeMounts().stream()
        .noneMatch(any -> WORKSPACE.equals(any.getMountPath()) && fresh.contains(any.getName()))) {
      addEmptyDir(spec, WORKSPACE_NAME, new EmptyDirVolumeSource());
      ranks.getVolumeMounts().add(mount(WORKSPACE_NAME, WORKSPACE, false));
    }
  }

  private boolean needsRuntime(Container ranks) {
    RuntimeSource source = job.getSpec().runtime();
    return source == null
        ? !installation.hasRuntime(requireNonNullElse(ranks.getImage(), ""))
        : source == RuntimeSource.INJECTED;
  }

  private void injectRuntime(PodSpec spec, Container ranks, NamespaceRules rules) {
    String root = RuntimeLayout.IN_IMAGE.root();
    String target = "/mnt";
    // The JVM ignores its AOT cache if the jars' times differ. The folder itself is left out of
    // the copy, because the volume's root belongs to root and its time cannot be set.
    String copy =
        "cd "
            + root
            + " && exec cp -R --preserve=timestamps "
            + String.join(" ", RuntimeLayout.AGENT_PARTS)
            + " "
            + target;
    spec.getInitContainers()
        .addFirst(
            ownContainer(RUNTIME_NAME, spec)
                .withCommand("/bin/sh", "-c", copy)
                .withVolumeMounts(mount(RUNTIME_NAME, target, false))
                .withResources(new Sizes(rules.limits()).injector(ranks.getResources()))
                .build());
    addEmptyDir(spec, RUNTIME_NAME, new EmptyDirVolumeSource());
    ranks.getVolumeMounts().add(mount(RUNTIME_NAME, root, true));
    addRuntimePullSecrets(spec);
  }

  ContainerBuilder ownContainer(String name, PodSpec spec) {
    return new ContainerBuilder()
        .withName(name)
        .withImage(runtimeImage)
        .withImagePullPolicy(installation.pullPolicy())
        .withTerminationMessagePolicy(LOGS_EXPLAIN_FAILURE)
        .withSecurityContext(Security.forOwnContainer(spec));
  }

  List<EnvVar> runtimeVariables(Role role) {
    return new ArrayList<>(
        List.of(
            JobObjects.credential(job, role),
            variable(RuntimeEnvironment.MANAGER, installation.frontDesk())));
  }

  private void addRuntimePullSecrets(PodSpec spec) {
    installation.pullSecrets().stream()
        .map(LocalObjectReference::new)
        .filter(secret -> !spec.getImagePullSecrets().contains(secret))
        .forEach(spec.getImagePullSecrets()::add);
  }

  private Pod pod(String name, Map<String, String> labels, ObjectMeta fromTemplate, PodSpec spec) {
    spec.setRestartPolicy("Never");
    spec.setEnableServiceLinks(requireNonNullElse(spec.getEnableServiceLinks(), false));
    spec.setAutomountServiceAccountToken(
        requireNonNullElse(spec.getAutomountServiceAccountToken(), false));
    ObjectMeta metadata = JobObjects.metadata(job, name);
    metadata.getLabels().putAll(labels);
    metadata.getAnnotations().put(MAIN_CONTAINER, spec.getContainers().getFirst().getName());
    fromTemplate.getLabels().forEach(metadata.getLabels()::putIfAbsent);
    fromTemplate.getAnnotations().forEach(metadata.getAnnotations()::putIfAbsent);
    DO_NOT_EVICT.forEach(metadata.getAnnotations()::putIfAbsent);
    Pod pod = new Pod();
    pod.setMetadata(metadata);
    pod.setSpec(spec);
    return pod;
  }

  /**
   * A container's own /dev/shm has 64 MiB. Ranks that share a pod put buffers and windows of any
   * size there, and so do the libraries of devices. A pod that has a volume loses no time by
   * another.
   */
  private static boolean mayOutgrowSharedMemory(Pool pool, PodSpec spec, Container ranks) {
    ResourceRequirements resources = ranks.getResources();
    // A device must have a limit, and a domain in its name.
    boolean hasDevice =
        resources != null
            && resources.getLimits().keySet().stream().anyMatch(name -> name.contains("/"));
    return pool.slots() > 1
        || hasDevice
        || !spec.getResourceClaims().isEmpty()
        || !spec.getVolumes().isEmpty();
  }

  private static boolean hasSharedMemory(PodSpec spec, Container ranks) {
    return Boolean.TRUE.equals(spec.getHostIPC())
        || ranks.getVolumeMounts().stream()
            .map(VolumeMount::getMountPath)
            .anyMatch(path -> SHARED_MEMORY.equals(path) || (SHARED_MEMORY + "/").equals(path));
  }

  private static void addEmptyDir(PodSpec spec, String name, EmptyDirVolumeSource source) {
    spec.getVolumes().add(new VolumeBuilder().withName(name).withEmptyDir(source).build());
  }

  static VolumeMount mount(String volume, String path, boolean readOnly) {
    return new VolumeMountBuilder()
        .withName(volume)
        .withMountPath(path)
        .withReadOnly(readOnly)
        .build();
  }

  private static EnvVar variable(String name, Object value) {
    return new EnvVar(name, value.toString(), null);
  }
}
