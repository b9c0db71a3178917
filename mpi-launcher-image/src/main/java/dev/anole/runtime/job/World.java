package dev.anole.runtime.job;

import dev.anole.protocol.door.RankName;
import dev.anole.protocol.manager.Timeline;
import dev.anole.runtime.model.App;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import dev.anole.runtime.model.WorldMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/** The coordinator's record of one world. */
final class World {
  final WorldMap map;
  final List<Rank> ranks = new ArrayList<>();

  /** The numbers of the facts that go when the world is forgotten. */
  final List<Long> facts = new ArrayList<>();

  int aliveCount;
  long lastDeathAt;

  /** Whether its ranks have exchanged addresses, and so can be told of a loss. */
  boolean wiredUp;

  /** Places the ranks on the given workers, one entry per rank. */
  World(WorldId id, List<App> apps, List<Worker> placement) {
    Map<Worker, List<Integer>> ranksByWorker = new LinkedHashMap<>();
    for (Worker worker : placement) {
      ranksByWorker.computeIfAbsent(worker, _ -> new ArrayList<>()).add(ranks.size());
      ranks.add(new Rank(new RankId(id, ranks.size()), worker));
    }
    List<WorldMap.Host> hosts = new ArrayList<>();
    ranksByWorker.forEach(
        (worker, itsRanks) -> hosts.add(new WorldMap.Host(worker.number, worker.name, itsRanks)));
    map = new WorldMap(id, apps, hosts);
    aliveCount = ranks.size();
  }

  /** Builds the record of a world that an earlier coordinator has launched. */
  static World of(WorldMap map, IntFunction<Worker> workers) {
    Worker[] placement = new Worker[map.size()];
    for (WorldMap.Host host : map.hosts()) {
      host.ranks().forEach(rank -> placement[rank] = workers.apply(host.worker()));
    }
    return new World(map.id(), map.apps(), List.of(placement));
  }

  WorldId id() {
    return map.id();
  }

  List<Timeline.Seat> seats() {
    List<Timeline.Seat> seats = new ArrayList<>();
    for (WorldMap.Host host :
        map.hosts().subList(0, Math.min(map.hosts().size(), Timeline.MOST_SEATS_PER_TURN))) {
      List<Integer> numbers = new ArrayList<>();
      for (int rank : host.ranks()) {
        int place = ranks.get(rank).standsFor;
        numbers.add(place == RankName.NOBODY ? rank : place);
      }
      seats.add(ranks.get(host.ranks().getFirst()).worker.seat(RankName.ranges(numbers)));
    }
    return seats;
  }

  boolean has(Rank.Life life) {
    for (Rank rank : ranks) {
      if (rank.life == life) {
        return true;
      }
    }
    return false;
  }

  /** A rank that has left without {@code MPI_Init} while another waits for it there. */
  Optional<Rank> deserter() {
    boolean parentsWaitBlindly = !map.apps().getFirst().presets().isEmpty();
    if (wiredUp
        || aliveCount == ranks.size()
        || !(parentsWaitBlindly
            || ranks.stream().anyMatch(rank -> rank.progress == Rank.Progress.INITIALIZED))) {
      return Optional.empty();
    }
    return ranks.stream()
        .filter(rank -> rank.life == Rank.Life.FINISHED)
        .filter(rank -> rank.progress == Rank.Progress.NOT_INITIALIZED)
        .findFirst();
  }
}
