package dev.anole.crds.formats.jdl;

import dev.anole.crds.Site;
import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.jdl.Description.Given;
import dev.anole.protocol.plan.Pool;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The slots that a job asks for, and how they are cut into workers.
 *
 * @param perHost SMPGranularity
 * @param mpich whether its JobType says that it is parallel
 */
record Slots(
    Optional<Given<Integer>> total,
    Optional<Given<Integer>> perHost,
    Optional<Given<Integer>> hosts,
    boolean wholeNodes,
    boolean mpich) {

  private static final int MOST = 100_000;

  /** Left to itself, a job has no larger workers, so that they fit on most nodes. */
  private static final int USUAL_SLOTS = 8;

  /** The size of an MPIJob. */
  record Shape(int workers, int slots, int ranks) {}

  static Slots of(Description job, boolean mpich, Findings findings) {
    Optional<Given<Integer>> cpus = job.integer("CpuNumber", 1, MOST);
    Optional<Given<Integer>> nodes = job.integer("NodeNumber", 1, MOST);
    if (cpus.isPresent() && nodes.isPresent() && !cpus.get().value().equals(nodes.get().value())) {
      findings.warning(nodes.get().place(), "NodeNumber is the old name of CpuNumber, which wins");
    }
    Slots slots =
        new Slots(
            cpus.or(() -> nodes),
            job.integer("SMPGranularity", 1, Pool.MOST_SLOTS),
            job.integer("HostNumber", 1, Pool.MOST_WORKERS),
            job.flag("WholeNodes").map(Given::value).orElse(false),
            mpich);
    if (slots.hosts.isPresent() && !slots.wholeNodes) {
      Given<Integer> hosts = slots.hosts.get();
      if (slots.perHost.isPresent()) {
        throw new Stop(
            hosts.place(), "HostNumber goes with SMPGranularity only if WholeNodes is true");
      } else if (slots.count() < hosts.value()) {
        throw new Stop(hosts.place(), "HostNumber must not be more than CpuNumber");
      }
    }
    return slots;
  }

  boolean parallel() {
    return mpich || wholeNodes || count() > 1;
  }

  private int count() {
    return total.or(() -> perHost).or(() -> hosts).map(Given::value).orElse(1);
  }

  private int hostCount() {
    return hosts.map(Given::value).orElse(1);
  }

  /** The cores that a node must have, and the attribute that says so. */
  Optional<Given<Integer>> coresPerHost() {
    return perHost.or(
        () ->
            hosts
                .filter(given -> total.isPresent() && !wholeNodes)
                .map(given -> new Given<>(Math.ceilDiv(count(), given.value()), given.place())));
  }

  /** {@code nodes} are those that match; none if they are not known. */
  Shape shape(List<Site.Node> nodes) {
    int ranks = count();
    OptionalInt smallest = nodes.stream().mapToInt(Glue::cores).min();
    if (wholeNodes) {
      int cores =
          smallest.orElse(perHost.map(Given::value).orElse(Math.ceilDiv(ranks, hostCount())));
      return new Shape(hostCount(), cores, hostCount() * cores);
    } else if (hosts.isPresent()) {
      return new Shape(hostCount(), Math.ceilDiv(ranks, hostCount()), ranks);
    }
    int slots;
    if (perHost.isPresent()) {
      slots = atLeast(perHost.get().value(), ranks);
    } else {
      boolean coreForEach = nodes.stream().mapToLong(Glue::cores).sum() >= ranks;
      slots =
          free(ranks, coreForEach ? Math.clamp(smallest.orElse(1), 1, USUAL_SLOTS) : USUAL_SLOTS);
    }
    return new Shape(Math.ceilDiv(ranks, slots), slots, ranks);
  }

  /** Workers are filled in turn, so the last one must be left with enough too. */
  private static int atLeast(int least, int ranks) {
    int slots = least;
    while (slots < ranks && ranks % slots != 0 && ranks % slots < least) {
      slots++;
    }
    return slots;
  }

  /** No fewer workers than slots in each, and equally full ones if that costs little. */
  private static int free(int ranks, int most) {
    int largest = Math.min(most, (int) Math.sqrt(ranks));
    for (int slots = largest; slots * 2 > largest; slots--) {
      if (ranks % slots == 0) {
        return slots;
      }
    }
    return largest;
  }
}
