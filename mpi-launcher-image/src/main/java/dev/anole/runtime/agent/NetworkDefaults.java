package dev.anole.runtime.agent;

import static java.util.stream.Collectors.joining;

import dev.anole.runtime.os.NetworkDevice;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Keeps MPI's TCP traffic off interfaces that may lead nowhere. MPI libraries try every interface,
 * and hang or fail on one like docker0, which has the same address everywhere. Only the choice
 * among interfaces is narrowed, never that among transports.
 */
final class NetworkDefaults {
  /** Kubernetes promises that pods reach each other by it. */
  private static final String POD_INTERFACE = "eth0";

  /** These put a pod straight on a physical network. */
  private static final Set<String> PHYSICAL_DRIVERS =
      Set.of("macvlan", "ipvlan", "bonding", "team", "802.1Q VLAN Support");

  private NetworkDefaults() {}

  /**
   * Returns the settings to add.
   *
   * @param hasRdma whether the worker may use an RDMA device
   */
  static Map<String, String> of(List<NetworkDevice> devices, boolean hasRdma, UserSettings user) {
    List<NetworkDevice> usable = devices.stream().filter(NetworkDefaults::leadsToPeers).toList();
    Map<String, String> settings = new TreeMap<>();
    if (usable.isEmpty() || usable.size() == devices.size()) {
      return settings;
    }
    String names = usable.stream().map(NetworkDevice::name).collect(joining(","));
    if (!user.has("OMPI_MCA_btl_tcp_if_include") && !user.has("OMPI_MCA_btl_tcp_if_exclude")) {
      settings.put("OMPI_MCA_btl_tcp_if_include", names);
    }
    if (!user.has("FI_TCP_IFACE") && !user.has("FI_SOCKETS_IFACE")) {
      settings.put("FI_TCP_IFACE", fastest(usable));
      settings.put("FI_SOCKETS_IFACE", fastest(usable));
    }
    // UCX has one list for TCP and RDMA devices, and prefers RDMA anyway.
    if (!hasRdma && !user.has("UCX_NET_DEVICES")) {
      settings.put("UCX_NET_DEVICES", names);
    }
    return settings;
  }

  private static boolean leadsToPeers(NetworkDevice device) {
    boolean physical = device.hardware() || PHYSICAL_DRIVERS.contains(device.driver());
    return isPrimary(device) || (physical && !device.selfAssigned());
  }

  private static boolean isPrimary(NetworkDevice device) {
    return device.hasDefaultRoute() || device.name().equals(POD_INTERFACE);
  }

  /** libfabric takes only one. Between equals, the one that was added on purpose wins. */
  private static String fastest(List<NetworkDevice> devices) {
    Comparator<NetworkDevice> preference =
        Comparator.comparingInt(NetworkDevice::speed).thenComparing(device -> !isPrimary(device));
    return Collections.max(devices, preference).name();
  }
}
