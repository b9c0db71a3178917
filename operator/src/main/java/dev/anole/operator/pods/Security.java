package dev.anole.operator.pods;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import io.fabric8.kubernetes.api.model.CapabilitiesBuilder;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodSecurityContext;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.SeccompProfileBuilder;
import io.fabric8.kubernetes.api.model.SecurityContext;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The security contexts of Anole's containers, and the defaults of the user's. */
final class Security {
  /** The user of Anole's images. */
  private static final long NON_ROOT_USER = 65532;

  private Security() {}

  /** Passes the restricted level. It names no user if it can, since some platforms assign one. */
  static SecurityContext forOwnContainer(PodSpec pod) {
    SecurityContext context = new SecurityContext();
    restrict(context, new PodSecurityContext());
    context.setReadOnlyRootFilesystem(true);
    context.setRunAsNonRoot(true);
    if (Long.valueOf(0).equals(contextOf(pod).getRunAsUser())) {
      context.setRunAsUser(NON_ROOT_USER);
    }
    return context;
  }

  /**
   * Fills in what the template leaves open.
   *
   * @param nonRoot whether admission demands a user other than root, which the image may not have
   */
  static void applyDefaults(Container ranks, PodSpec pod, boolean nonRoot) {
    SecurityContext context =
        requireNonNullElseGet(ranks.getSecurityContext(), SecurityContext::new);
    PodSecurityContext inherited = contextOf(pod);
    restrict(context, inherited);
    if (nonRoot && context.getRunAsNonRoot() == null && inherited.getRunAsNonRoot() == null) {
      context.setRunAsNonRoot(true);
      if (context.getRunAsUser() == null && inherited.getRunAsUser() == null) {
        context.setRunAsUser(NON_ROOT_USER);
      }
    }
    ranks.setSecurityContext(context);
  }

  /** Has the kubelet open a fresh volume to the pod. It looks no further once the root is right. */
  static PodSecurityContext forOwnVolume(PodSpec workers) {
    PodSecurityContext context = new PodSecurityContext();
    context.setFsGroup(requireNonNullElse(contextOf(workers).getFsGroup(), NON_ROOT_USER));
    context.setFsGroupChangePolicy("OnRootMismatch");
    return context;
  }

  /**
   * Is who the workers are, unless that is root. It has no {@code fsGroup}, for which the kubelet
   * would change the owner and mode of every file on the volume.
   */
  static PodSecurityContext forUsersVolume(PodSpec workers) {
    PodSecurityContext pod = contextOf(workers);
    Optional<SecurityContext> ranks =
        Optional.ofNullable(workers.getContainers().getFirst().getSecurityContext());
    PodSecurityContext context = new PodSecurityContext();
    context.setRunAsUser(
        ranks
            .map(SecurityContext::getRunAsUser)
            .or(() -> Optional.ofNullable(pod.getRunAsUser()))
            .filter(user -> user != 0)
            .orElse(null));
    context.setRunAsGroup(ranks.map(SecurityContext::getRunAsGroup).orElse(pod.getRunAsGroup()));
    context.setSupplementalGroups(
        Stream.concat(pod.getSupplementalGroups().stream(), Stream.ofNullable(pod.getFsGroup()))
            .toList());
    context.setSeLinuxOptions(pod.getSeLinuxOptions());
    return context;
  }

  private static void restrict(SecurityContext context, PodSecurityContext inherited) {
    if (Boolean.TRUE.equals(context.getPrivileged())) {
      return;
    }
    if (context.getCapabilities() == null) {
      context.setCapabilities(new CapabilitiesBuilder().withDrop("ALL").build());
    }
    // The API server refuses a container that has this capability and may not escalate.
    List<String> added = context.getCapabilities().getAdd();
    if (context.getAllowPrivilegeEscalation() == null && !added.contains("CAP_SYS_ADMIN")) {
      context.setAllowPrivilegeEscalation(false);
    }
    if (context.getSeccompProfile() == null && inherited.getSeccompProfile() == null) {
      context.setSeccompProfile(new SeccompProfileBuilder().withType("RuntimeDefault").build());
    }
  }

  private static PodSecurityContext contextOf(PodSpec pod) {
    return requireNonNullElseGet(pod.getSecurityContext(), PodSecurityContext::new);
  }
}
