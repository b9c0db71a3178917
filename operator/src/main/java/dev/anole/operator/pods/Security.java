package dev.anole.operator.pods;

import static java.util.Objects.requireNonNullElseGet;

import io.fabric8.kubernetes.api.model.CapabilitiesBuilder;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodSecurityContext;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.SeccompProfileBuilder;
import io.fabric8.kubernetes.api.model.SecurityContext;
import java.util.List;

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
