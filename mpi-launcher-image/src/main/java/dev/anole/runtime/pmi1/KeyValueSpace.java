package dev.anole.runtime.pmi1;

import dev.anole.protocol.link.Bytes;
import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.RankServices;
import dev.anole.runtime.message.Request.Collective;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import dev.anole.runtime.model.WorldMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** One worker's copy of a world's PMI-1 keys. A barrier brings it those put on other workers. */
public final class KeyValueSpace {
  /** What MPICH's own process manager allows. Clients split longer values by it. */
  static final int LONGEST_VALUE = 1024;

  /** MPICH names its shared memory after this, so no other job on the machine may have the same. */
  final String name;

  private final WorldId world;
  private final int localRanks;
  private final RankServices services;
  private final Map<String, String> values = new HashMap<>();
  private final StringBuilder unshared = new StringBuilder();
  private final List<Runnable> inBarrier = new ArrayList<>();

  public KeyValueSpace(String jobUid, WorldMap map, int worker, RankServices services) {
    name = jobUid + "-" + map.id().namespace();
    this.services = services;
    world = map.id();
    localRanks = map.ranksOn(worker).size();
    values.put("PMI_process_mapping", processMapping(map));
    map.apps().getFirst().presets().forEach(this::store);
  }

  synchronized void put(String key, String value) {
    values.put(key, value);
    unshared.append(key).append('=').append(value).append('\n');
  }

  synchronized Optional<String> get(String key) {
    return Optional.ofNullable(values.get(key));
  }

  synchronized void barrier(Runnable release) {
    inBarrier.add(release);
    if (inBarrier.size() == localRanks) {
      List<RankId> everyone = List.of(new RankId(world, RankId.ALL));
      services.ask(
          new Collective(Collective.Kind.FENCE, everyone, Bytes.of(unshared.toString())),
          this::leaveBarrier);
      unshared.setLength(0);
    }
  }

  private synchronized void leaveBarrier(Answer answer) {
    if (answer instanceof Answer.Data(Bytes all)) {
      all.text().lines().forEach(this::store);
    }
    inBarrier.forEach(Runnable::run);
    inBarrier.clear();
  }

  private void store(String pair) {
    int equals = pair.indexOf('=');
    if (equals > 0) {
      values.put(pair.substring(0, equals), pair.substring(equals + 1));
    }
  }

  /**
   * Tells ranks who shares their host, in blocks of (first host, hosts, ranks on each). Placement
   * gives each host consecutive ranks. A text that is too long must be empty, for "unknown".
   */
  static String processMapping(WorldMap map) {
    List<WorldMap.Host> hosts = map.hosts();
    StringJoiner blocks = new StringJoiner(",", "(vector,", ")");
    int first = 0;
    for (int next = 1; next <= hosts.size(); next++) {
      int ranks = hosts.get(first).ranks().size();
      if (next == hosts.size() || hosts.get(next).ranks().size() != ranks) {
        blocks.add("(" + first + "," + (next - first) + "," + ranks + ")");
        first = next;
      }
    }
    return blocks.length() < LONGEST_VALUE ? blocks.toString() : "";
  }
}
