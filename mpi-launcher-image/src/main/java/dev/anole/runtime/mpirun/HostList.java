package dev.anole.runtime.mpirun;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads hosts as Open MPI and MPICH write them. A host that is named again gets more slots. */
final class HostList {
  static final int LARGEST_FILE = 16 << 20;

  /** Stands for all the slots that the worker has. */
  static final int ALL_SLOTS = 0;

  private static final Pattern ENTRY =
      Pattern.compile(
          "([^\\s:]+)(?:(?::|\\s+|\\s+slots\\s*=\\s*)(\\d+))?(?:\\s+max[-_]slots=\\d+)?");

  record Host(String name, int slots) {}

  private final Map<String, Integer> slots = new LinkedHashMap<>();
  private final int unstatedSlots;

  private HostList(int unstatedSlots) {
    this.unstatedSlots = unstatedSlots;
  }

  /** Takes "a:2,b". */
  static List<Host> ofWords(String list, int unstatedSlots) throws Refusal {
    HostList hosts = new HostList(unstatedSlots);
    for (String entry : list.split(",", -1)) {
      hosts.add(entry, "the host list");
    }
    return hosts.all();
  }

  /** Takes lines such as "a", "a:2", "a 2" and "a slots=2", and comments. */
  static List<Host> ofFile(String name, String text) throws Refusal {
    HostList hosts = new HostList(ALL_SLOTS);
    int number = 0;
    for (String line : text.lines().toList()) {
      number++;
      String entry = line.replaceFirst("#.*", "").strip();
      if (!entry.isEmpty()) {
        hosts.add(entry, name + ":" + number);
      }
    }
    if (hosts.slots.isEmpty()) {
      throw new Refusal(name + " names no host");
    }
    return hosts.all();
  }

  private void add(String entry, String place) throws Refusal {
    Matcher host = ENTRY.matcher(entry);
    if (!host.matches()) {
      throw new Refusal(place + ": '" + entry + "' is not NAME, NAME:SLOTS or NAME slots=SLOTS");
    }
    int count =
        host.group(2) == null ? unstatedSlots : CommandLine.count(place + ": slots", host.group(2));
    slots.merge(
        host.group(1),
        count,
        (before, more) -> Math.clamp((long) Math.max(before, 1) + Math.max(more, 1), 1, 1 << 20));
  }

  private List<Host> all() {
    return slots.entrySet().stream().map(host -> new Host(host.getKey(), host.getValue())).toList();
  }
}
