package dev.anole.operator.pods;

import dev.anole.crds.JobLabels;
import dev.anole.crds.JobNames;
import dev.anole.crds.MpiJob;
import dev.anole.crds.StoreSpec;
import dev.anole.crds.StoreStatus;
import dev.anole.crds.WorkerTemplate;
import dev.anole.protocol.link.Identity;
import dev.anole.protocol.manager.RuntimeEnvironment;
import dev.anole.protocol.manager.RuntimeLayout;
import io.fabric8.kubernetes.api.model.EmptyDirVolumeSource;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import java.util.List;
import java.util.Optional;

/** Builds the pod of a job's store, and the claim that the job owns. */
public final class StorePod {
  private static final String VOLUME = "store";
  private static final String MOUNT = "/store";

  /**
   * A store is on no critical path, but Kubernetes' usual five minutes would outlast a hand-over.
   */
  private static final long SECONDS_ON_A_SILENT_NODE = 10;

  private static final long SECONDS_TO_LEAVE = 5;

  /** Why a store pod runs. */
  public enum Purpose {
    /** It has a credential, and the job's own runtime. */
    TAKE_PART,
    /** It only serves what it holds, with the runtime that today's clients expect. */
    SHOW
  }

  private StorePod() {}

  public static Purpose purposeOf(ObservedPod pod) {
    return pod.variable(RuntimeEnvironment.CREDENTIAL).isPresent()
        ? Purpose.TAKE_PART
        : Purpose.SHOW;
  }

  /** The claim that the spec names, which is not Anole's to change. */
  public static Optional<String> usersClaim(MpiJob job) {
    return Optional.ofNullable(job.getSpec().store()).map(StoreSpec::claimName);
  }

  /** Where the job's lasting store is, or is to be. */
  public static StoreStatus place(MpiJob job) {
    String own = JobObjects.uniqueName(job);
    return new StoreStatus(usersClaim(job).orElse(own), own, null, null);
  }

  /** For a job that brings none. */
  public static PersistentVolumeClaim claim(MpiJob job, StoreDefaults defaults) {
    Optional<StoreSpec> asked = Optional.ofNullable(job.getSpec().store());
    return new PersistentVolumeClaimBuilder()
        .withMetadata(JobObjects.metadata(job, JobObjects.uniqueName(job)))
        .withNewSpec()
        .withAccessModes("ReadWriteOnce")
        .withStorageClassName(
            asked.map(StoreSpec::storageClassName).or(defaults::storageClass).orElse(null))
        .withNewResources()
        .addToRequests("storage", new Quantity(asked.map(StoreSpec::size).orElse(defaults.size())))
        .endResources()
        .endSpec()
        .build();
  }

  /** {@code usual} builds the job's other pods. */
  public static Pod of(PodFactory usual, Purpose purpose, NamespaceRules rules) {
    Installation installation = usual.installation();
    MpiJob job = usual.job();
    PodFactory factory =
        purpose == Purpose.TAKE_PART
            ? usual
            : new PodFactory(installation, job, usual.plan(), installation.runtimeImage());
    StoreStatus place = place(job);
    PodSpec spec = factory.ownPodSpec();
    spec.setTerminationGracePeriodSeconds(SECONDS_TO_LEAVE);
    // Of the tolerations that match a taint, the first counts.
    for (String taint : List.of("node.kubernetes.io/unreachable", "node.kubernetes.io/not-ready")) {
      spec.getTolerations()
          .addFirst(new Toleration("NoExecute", taint, "Exists", SECONDS_ON_A_SILENT_NODE, null));
    }
    VolumeBuilder volume = new VolumeBuilder().withName(VOLUME);
    if (usual.plan().workflow().needsLastingStore()) {
      volume.withNewPersistentVolumeClaim(place.claimName(), null);
      PodSpec workers = WorkerTemplate.of(job.getSpec()).getSpec();
      spec.setSecurityContext(
          usersClaim(job).isPresent()
              ? Security.forUsersVolume(workers)
              : Security.forOwnVolume(workers));
    } else {
      volume.withEmptyDir(new EmptyDirVolumeSource());
    }
    spec.getVolumes().add(volume.build());
    spec.getContainers()
        .add(
            factory
                .ownContainer(JobNames.STORE_CONTAINER, spec)
                .withCommand(RuntimeLayout.IN_IMAGE.command(RuntimeLayout.Program.STORE))
                .withEnv(
                    purpose == Purpose.TAKE_PART
                        ? factory.runtimeVariables(Identity.Role.STORE)
                        : List.of())
                // Not a subPath, whose folder the kubelet would make as root.
                .addToEnv(
                    new EnvVar(RuntimeEnvironment.WORKSPACE, MOUNT + "/" + place.folder(), null))
                .withVolumeMounts(PodFactory.mount(VOLUME, MOUNT, false))
                .withResources(new Sizes(rules.limits()).launcher(null))
                .build());
    return factory.ownPod(JobNames.store(job.getMetadata().getName()), JobLabels.STORE, spec);
  }
}
