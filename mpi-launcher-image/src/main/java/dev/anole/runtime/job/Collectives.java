package dev.anole.runtime.job;

import dev.anole.protocol.link.Bytes;
import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.Request.Collective;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import java.io.ByteArrayOutputStream;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Fences, connects and disconnects: each completes when all its living members have arrived. */
final class Collectives {
  private record Key(Collective.Kind kind, Set<RankId> members) {}

  private static final class Gathering {
    final Set<Rank> members;
    final Map<Worker, Asked<Collective>> arrived = new LinkedHashMap<>();
    final Set<Worker> awaited = new HashSet<>();
    boolean hasDeadMember;
    long reviewedAt = -1;

    Gathering(Set<Rank> members) {
      this.members = members;
    }
  }

  private final Worlds worlds;
  private final Handshakes handshakes;
  private final Context job;
  private final Map<Key, Gathering> open = new LinkedHashMap<>();

  Collectives(Worlds worlds, Handshakes handshakes, Context job) {
    this.worlds = worlds;
    this.handshakes = handshakes;
    this.job = job;
  }

  void arrive(Asked<Collective> asked) {
    Collective request = asked.request();
    Gathering gathering =
        open.computeIfAbsent(
            new Key(request.kind(), Set.copyOf(request.members())),
            _ -> new Gathering(worlds.expand(request.members())));
    gathering.arrived.put(asked.from(), asked);
    gathering.awaited.remove(asked.from());
  }

  /** Whether the rank waits in a fence over its world: it is in MPI_Init or MPI_Finalize. */
  boolean holds(Rank rank) {
    Gathering fence = open.get(worldFence(rank.id.world()));
    return fence != null && fence.arrived.containsKey(rank.worker);
  }

  void settle() {
    open.entrySet().removeIf(entry -> complete(entry.getKey(), entry.getValue()));
  }

  private boolean complete(Key key, Gathering gathering) {
    review(gathering);
    boolean broken = key.kind() == Collective.Kind.CONNECT && gathering.hasDeadMember;
    // If only a spawn's children died, every parent will still arrive and can get the same answer.
    boolean waitForAll = !broken || handshakes.abandonChildrenAmong(gathering.members);
    review(gathering);
    // The roll call decides whether a fence with a dead member may pass for a clean end.
    if (waitForAll
        && (!gathering.awaited.isEmpty() || (gathering.hasDeadMember && job.rollCall().isOpen()))) {
      return false;
    }
    Answer answer = broken ? new Answer.Denied(Answer.Reason.PEER_LOST) : gathered(gathering);
    job.chronicle().answer(gathering.arrived.values(), answer);
    for (RankId member : key.members()) {
      World world = worlds.find(member.world());
      if (world != null && key.equals(worldFence(world.id()))) {
        worlds.markWiredUp(world);
      }
    }
    return true;
  }

  private void review(Gathering gathering) {
    if (gathering.reviewedAt == worlds.endedCount()) {
      return;
    }
    gathering.reviewedAt = worlds.endedCount();
    gathering.awaited.clear();
    for (Rank member : gathering.members) {
      gathering.hasDeadMember |= !member.isAlive();
      if (member.isAlive() && !gathering.arrived.containsKey(member.worker)) {
        gathering.awaited.add(member.worker);
      }
    }
  }

  private static Answer gathered(Gathering gathering) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    gathering.arrived.values().forEach(asked -> all.writeBytes(asked.request().data().array()));
    return new Answer.Data(Bytes.of(all.toByteArray()));
  }

  private static Key worldFence(WorldId world) {
    return new Key(Collective.Kind.FENCE, Set.of(new RankId(world, RankId.ALL)));
  }
}
