package dev.anole.runtime.pmix;

import dev.anole.runtime.model.WorldMap;
import dev.anole.runtime.pmix.Abi.Attribute;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Describes a world in the keys that an MPI library reads from PMIx as it starts. */
final class WorldInfo {
  private WorldInfo() {}

  /**
   * @param firstNodeRank node ranks tell apart the processes of all worlds on one worker
   */
  static List<Attribute> of(
      WorldMap world, int worker, int universeSize, int firstNodeRank, Path folder) {
    StringJoiner hostNames = new StringJoiner(",", "raw:", "");
    StringJoiner ranksByHost = new StringJoiner(";", "raw:", "");
    for (WorldMap.Host host : world.hosts()) {
      hostNames.add(host.name());
      ranksByHost.add(commas(host.ranks()));
    }
    List<Attribute> infos = new ArrayList<>();
    infos.add(Attribute.uint32("pmix.job.size", world.size()));
    infos.add(Attribute.uint32("pmix.univ.size", universeSize));
    infos.add(Attribute.uint32("pmix.max.size", universeSize));
    infos.add(Attribute.uint32("pmix.job.napps", world.apps().size()));
    infos.add(Attribute.text("pmix.nmap", hostNames.toString()));
    infos.add(Attribute.text("pmix.pmap", ranksByHost.toString()));
    infos.add(Attribute.text("pmix.tmpdir", folder.toString()));
    infos.add(Attribute.text("pmix.nsdir", folder.toString()));
    infos.add(Attribute.flag("pmix.tdir.rmclean"));
    List<Integer> local = world.ranksOn(worker);
    if (!local.isEmpty()) {
      infos.add(Attribute.text("pmix.lpeers", commas(local)));
      infos.add(Attribute.uint32("pmix.local.size", local.size()));
    }
    for (int node = 0; node < world.hosts().size(); node++) {
      WorldMap.Host host = world.hosts().get(node);
      for (int place = 0; place < host.ranks().size(); place++) {
        int rank = host.ranks().get(place);
        infos.add(
            Attribute.group(
                "pmix.pdata",
                Attribute.rank("pmix.rank", rank), // This must come first.
                Attribute.uint16("pmix.lrank", place),
                Attribute.uint16(
                    "pmix.nrank", host.worker() == worker ? firstNodeRank + place : place),
                Attribute.uint32("pmix.nodeid", node),
                Attribute.uint32("pmix.appnum", world.appOf(rank)),
                Attribute.text("pmix.hname", host.name())));
      }
    }
    return infos;
  }

  private static String commas(List<Integer> ranks) {
    StringJoiner text = new StringJoiner(",");
    for (int rank : ranks) {
      text.add(Integer.toString(rank));
    }
    return text.toString();
  }
}
