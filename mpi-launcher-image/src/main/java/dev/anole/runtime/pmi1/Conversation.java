package dev.anole.runtime.pmi1;

import dev.anole.protocol.link.Bytes;
import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Publication;
import dev.anole.runtime.message.RankServices;
import dev.anole.runtime.message.Request;
import dev.anole.runtime.message.Tolerance;
import dev.anole.runtime.model.App;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldMap;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One rank's side of the PMI-1 wire protocol, which MPICH and Intel MPI speak and Flux RFC 13
 * specifies: lines of {@code key=value} words, each answered before the next is sent.
 */
public final class Conversation {
  private static final String VALUE = " value=";

  private final RankId rank;
  private final WorldMap world;
  private final int universeSize;
  private final KeyValueSpace space;
  private final RankServices services;
  private final Consumer<String> out;
  private final Runnable halt;
  private @Nullable SpawnBlocks spawn;
  private boolean aborted;

  /**
   * @param out sends a line to the rank
   * @param halt freezes the rank
   */
  public Conversation(
      RankId rank,
      WorldMap world,
      int universeSize,
      KeyValueSpace space,
      RankServices services,
      Consumer<String> out,
      Runnable halt) {
    this.halt = halt;
    this.rank = rank;
    this.world = world;
    this.universeSize = universeSize;
    this.space = space;
    this.services = services;
    this.out = out;
  }

  /** The {@code NAME=value} settings that lead the rank to its socket. */
  public List<String> settings(int descriptor) {
    return List.of(
        "PMI_FD=" + descriptor,
        "PMI_RANK=" + rank.rank(),
        "PMI_SIZE=" + world.size(),
        "PMI_SPAWNED=" + (world.id().isFirst() ? 0 : 1));
  }

  /** As the protocol asks, a line that makes no sense aborts the program. */
  public void hear(String line) {
    if (aborted) {
      return; // MPICH 4.2 sends its error stack along, in lines of its own.
    }
    try {
      if (spawn == null && line.strip().equals(SpawnBlocks.OPENING)) {
        spawn = new SpawnBlocks(world.apps().get(world.appOf(rank.rank())));
      }
      if (spawn != null) {
        spawn.add(line).ifPresent(this::requestSpawn);
      } else if (!line.isBlank()) {
        obey(fields(line));
      }
    } catch (IllegalArgumentException e) {
      services.printError(
          rank, Bytes.of("anole: bad PMI-1 request from " + rank + ": " + e.getMessage() + "\n"));
      abort(1);
    }
  }

  private void obey(Map<String, String> request) {
    switch (required(request, "cmd")) {
      case "init" -> {
        services.tell(new Event.Initialized(rank, Tolerance.MPICH_FAMILY));
        answer("response_to_init", "pmi_version=1 pmi_subversion=1");
      }
      case "get_maxes" ->
          answer(
              "maxes", "kvsname_max=256 keylen_max=64 vallen_max=" + KeyValueSpace.LONGEST_VALUE);
      case "get_appnum" -> answer("appnum", "appnum=" + world.appOf(rank.rank()));
      case "get_universe_size" -> answer("universe_size", "size=" + universeSize);
      case "get_my_kvsname" -> answer("my_kvsname", "kvsname=" + space.name);
      case "put" -> {
        space.put(required(request, "key"), required(request, "value"));
        report("put_result", true);
      }
      case "get" -> answerWith("get_result", "value=", space.get(required(request, "key")));
      case "barrier_in" -> space.barrier(() -> report("barrier_out", true));
      case "publish_name" -> {
        Publication name =
            new Publication(
                rank, required(request, "service"), Bytes.of(required(request, "port")), false);
        ask(new Request.Publish(List.of(name), false), "publish_result");
      }
      case "unpublish_name" ->
          ask(
              new Request.Unpublish(rank, List.of(required(request, "service"))),
              "unpublish_result");
      case "lookup_name" ->
          services.ask(
              new Request.Lookup(rank, List.of(required(request, "service")), Duration.ZERO),
              answer -> answerWith("lookup_result", "port=", portIn(answer)));
      case "finalize" -> {
        services.tell(new Event.Finalized(rank));
        report("finalize_ack", true);
      }
      case "abort" -> abort(Integer.parseInt(request.getOrDefault("exitcode", "1")));
      case String other -> throw new IllegalArgumentException("unknown command " + other);
    }
  }

  /** MPICH 5.0 returns from {@code MPI_Abort}, and would compute on until the job's verdict. */
  private void abort(int code) {
    aborted = true;
    halt.run();
    services.tell(new Event.Aborted(rank, code));
  }

  private void requestSpawn(List<App> apps) {
    spawn = null;
    ask(new Request.Spawn(rank, apps), "spawn_result");
  }

  private void ask(Request request, String response) {
    services.ask(request, answer -> report(response, !(answer instanceof Answer.Denied)));
  }

  private static Optional<String> portIn(Answer answer) {
    return answer instanceof Answer.Found(List<Publication> names)
        ? Optional.of(names.getFirst().value().text())
        : Optional.empty();
  }

  private void answerWith(String response, String prefix, Optional<String> value) {
    value.ifPresentOrElse(found -> answer(response, prefix + found), () -> report(response, false));
  }

  private void answer(String response, String fields) {
    out.accept("cmd=" + response + " rc=0 " + fields);
  }

  private void report(String response, boolean success) {
    out.accept("cmd=" + response + (success ? " rc=0" : " rc=-1 msg=failed"));
  }

  /** A value may hold spaces, and so comes last. */
  private static Map<String, String> fields(String line) {
    Map<String, String> fields = new HashMap<>();
    int value = line.indexOf(VALUE);
    if (value >= 0) {
      fields.put("value", line.substring(value + VALUE.length()));
    }
    for (String word : (value < 0 ? line : line.substring(0, value)).split("[ \t]", -1)) {
      int equals = word.indexOf('=');
      if (equals > 0) {
        fields.put(word.substring(0, equals), word.substring(equals + 1));
      }
    }
    return fields;
  }

  static String required(Map<String, String> fields, String key) {
    String value = fields.get(key);
    if (value == null) {
      throw new IllegalArgumentException("it lacks " + key);
    }
    return value;
  }
}
