package dev.anole.runtime.mpirun;

import static java.util.stream.Collectors.joining;

import dev.anole.runtime.model.App;
import dev.anole.runtime.model.StepSpec;
import dev.anole.runtime.mpirun.HostList.Host;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns a command line into the step that it asks for in this job. */
final class Steps {
  interface HostFiles {
    String read(String absolutePath) throws Refusal;
  }

  /**
   * Where ranks may go.
   *
   * @param ranks how many start if the command line gives no number, or 0 for the job's own
   */
  private record Room(int workers, int perWorker, int ranks) {}

  private Steps() {}

  static StepSpec of(CommandLine line, Caller caller, HostFiles files) throws Refusal {
    List<Host> workers = caller.workers();
    Room room =
        line.hostFlag == null
            ? new Room(workers.size(), 0, 0)
            : roomOn(namedHosts(line, caller, files), workers);
    if (line.perWorker > 0) {
      long ranks = (long) room.workers * line.perWorker;
      room = new Room(room.workers, line.perWorker, Math.clamp(ranks, 1, Integer.MAX_VALUE));
    }
    if (line.roundRobin && room.workers < workers.size()) {
      throw new Refusal("--map-by node deals ranks to all workers, and the hosts are only some");
    }
    List<App> apps = apps(line, caller, room);
    int ranks = Math.clamp(apps.stream().mapToLong(App::size).sum(), 0, Integer.MAX_VALUE);
    int perWorker = room.perWorker;
    if (room.ranks > 0 && ranks > room.ranks) {
      if (!line.oversubscribe) {
        throw new Refusal(
            "%d ranks do not fit into the %d places that the flags give; add --oversubscribe"
                .formatted(ranks, room.ranks));
      }
      perWorker = Math.ceilDiv(ranks, room.workers);
    }
    return new StepSpec(apps, perWorker, line.roundRobin, line.oversubscribe);
  }

  private static List<App> apps(CommandLine line, Caller caller, Room room) throws Refusal {
    if (line.parts.stream().filter(part -> part.size == 0).count() > 1) {
      throw new Refusal("of several programs, all but one need -n");
    }
    long left = room.ranks - line.parts.stream().mapToLong(part -> part.size).sum();
    List<App> apps = new ArrayList<>();
    for (CommandLine.Part part : line.parts) {
      int size = part.size;
      if (size == 0 && room.ranks > 0) {
        if (left <= 0) {
          throw new Refusal("no slot is left for " + part.command.getFirst() + "; give it -n");
        }
        size = (int) left;
      }
      Map<String, String> variables = new LinkedHashMap<>(caller.variables());
      String directory = caller.absolute(part.directory);
      variables.putAll(line.variables);
      variables.putAll(part.variables);
      List<String> settings =
          variables.entrySet().stream().map(it -> it.getKey() + "=" + it.getValue()).toList();
      apps.add(new App(List.copyOf(part.command), settings, List.of(), directory, size));
    }
    return apps;
  }

  private static List<Host> namedHosts(CommandLine line, Caller caller, HostFiles files)
      throws Refusal {
    if (line.hostFlag == Flag.HOST_FILE) {
      return HostList.ofFile(line.hosts, files.read(caller.absolute(line.hosts)));
    }
    return HostList.ofWords(line.hosts, line.hostFlag == Flag.HOSTS ? 1 : HostList.ALL_SLOTS);
  }

  /** A step fills the workers in their order, each alike, so only such a list can be honoured. */
  private static Room roomOn(List<Host> hosts, List<Host> workers) throws Refusal {
    String names = workers.stream().map(Host::name).collect(joining(","));
    int perWorker = 0;
    long ranks = 0;
    for (int i = 0; i < hosts.size(); i++) {
      Host host = hosts.get(i);
      boolean here = i == 0 && List.of("localhost", "127.0.0.1").contains(host.name());
      if (!here && (i >= workers.size() || !workers.get(i).name().equals(host.name()))) {
        throw new Refusal(
            "cannot place ranks on %s: hosts must be this job's first workers, in their order (%s). Leave the hosts out to use all"
                .formatted(host.name(), names));
      }
      int slots = host.slots() == HostList.ALL_SLOTS ? workers.get(i).slots() : host.slots();
      if (i == 0) {
        perWorker = slots;
      } else if (slots > perWorker || (slots < perWorker && i < hosts.size() - 1)) {
        throw new Refusal(
            "cannot give %s %d slots and the first host %d: only the last host may differ, by having fewer"
                .formatted(host.name(), slots, perWorker));
      }
      ranks += slots;
    }
    return new Room(hosts.size(), perWorker, Math.clamp(ranks, 1, Integer.MAX_VALUE));
  }
}
