package dev.anole.runtime.agent;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Spares MPI the search for fast networks in a container that has no device for one. With
 * conda-forge's Open MPI 5, libfabric's probe takes each new rank a second, and UCX's memory hooks
 * 0.4 s of CPU.
 */
final class ProbeDefaults {
  /** What a runtime and the kubelet put into the /dev of every container. */
  private static final Set<String> USUAL_DEVICES =
      Set.of(
          "console",
          "core",
          "fd",
          "full",
          "mqueue",
          "null",
          "ptmx",
          "pts",
          "random",
          "shm",
          "stderr",
          "stdin",
          "stdout",
          "termination-log",
          "tty",
          "urandom",
          "zero");

  /** Whoever sets one of these has chosen a transport. */
  private static final List<String> CHOICES =
      List.of(
          "OMPI_MCA_btl",
          "OMPI_MCA_mtl",
          "OMPI_MCA_pml",
          "FI_PROVIDER",
          "UCX_TLS",
          "UCX_MEM_EVENTS");

  private ProbeDefaults() {}

  /** {@code devices} are the names in /dev. Any that is unusual, a GPU too, leaves all as it is. */
  static Map<String, String> of(List<String> devices, UserSettings user) {
    if (devices.isEmpty()
        || !USUAL_DEVICES.containsAll(devices)
        || CHOICES.stream().anyMatch(user::has)) {
      return Map.of();
    }
    return Map.of("OMPI_MCA_btl", "^usnic,ofi", "UCX_MEM_EVENTS", "no");
  }
}
