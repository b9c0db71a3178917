package dev.anole.runtime.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A network interface that MPI might use: it is up, is not loopback, and has an address other than
 * IPv6's link-local one.
 *
 * @param driver the kernel's name for it, such as "veth"; empty if it has none
 * @param hardware whether it is a card, or a virtual function of one
 * @param selfAssigned whether its only addresses are link-local, as a management port's are
 * @param speed in Mb/s; 0 if unknown
 */
public record NetworkDevice(
    String name,
    String driver,
    boolean hardware,
    boolean hasDefaultRoute,
    boolean selfAssigned,
    int speed) {
  private static final String SYSFS = "/sys/class/net/";

  private static final int AF_UNIX = 1;
  private static final int SOCK_DGRAM = 2;
  private static final int SIOCETHTOOL = 0x8946;
  private static final int ETHTOOL_GDRVINFO = 3;
  private static final int IFREQ_SIZE = 40;
  private static final int IFREQ_DATA = 16;
  private static final int DRVINFO_SIZE = 196;
  private static final int DRVINFO_DRIVER = 4;

  /** Empty if there is at most one, which is the usual case and is found out quickly. */
  public static List<NetworkDevice> listIfSeveral() throws IOException {
    String[] names = new File(SYSFS).list();
    if (names == null || names.length <= 2) {
      return List.of();
    }
    String routes = Files.readString(Path.of("/proc/net/route"), ISO_8859_1);
    List<NetworkDevice> devices = new ArrayList<>();
    for (NetworkInterface found : Collections.list(NetworkInterface.getNetworkInterfaces())) {
      boolean routable = false;
      boolean ipv4 = false;
      for (InetAddress address : Collections.list(found.getInetAddresses())) {
        routable |= !address.isLinkLocalAddress();
        ipv4 |= address instanceof Inet4Address;
      }
      String name = found.getName();
      if ((routable || ipv4) && isUp(name) && !found.isLoopback()) {
        devices.add(
            new NetworkDevice(
                name,
                driverOf(name),
                new File(SYSFS + name + "/device").exists(),
                routes.contains("\n" + name + "\t00000000\t"),
                !routable,
                Math.max(0, number(name, "speed"))));
      }
    }
    return devices.size() > 1 ? devices : List.of();
  }

  /** Java's own test also asks for a carrier, and Open MPI does not. */
  private static boolean isUp(String name) {
    return (number(name, "flags") & 1) != 0;
  }

  private static int number(String name, String attribute) {
    try {
      return Integer.decode(Files.readString(Path.of(SYSFS + name + "/" + attribute)).strip());
    } catch (IOException | NumberFormatException e) {
      return 0;
    }
  }

  private static String driverOf(String name) {
    int socket = (int) Native.libc("socket", AF_UNIX, SOCK_DGRAM, 0);
    try (Arena arena = Arena.ofConfined()) {
      long answer = Native.allocate(arena, DRVINFO_SIZE);
      Native.MEMORY.set(JAVA_INT, answer, ETHTOOL_GDRVINFO);
      long request = Native.allocate(arena, IFREQ_SIZE);
      Native.MEMORY.setString(request, name);
      Native.MEMORY.set(JAVA_LONG, request + IFREQ_DATA, answer);
      Native.libc("ioctl", socket, SIOCETHTOOL, request);
      return Native.string(answer + DRVINFO_DRIVER);
    } finally {
      Pipe.close(socket);
    }
  }
}
