package dev.anole.runtime.message;

import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import dev.anole.runtime.model.WorldMap;
import java.util.List;

/** What a coordinator tells an agent. Each arrives once and in order, across reconnections. */
public sealed interface Order {

  /** Goes to every worker: each must know a world to talk to it. Its hosts start their ranks. */
  record StartWorld(WorldMap world) implements Order {}

  record KillWorld(WorldId world) implements Order {}

  /** The world has ended, and nobody can still need it. */
  record ForgetWorld(WorldId world) implements Order {}

  /** Tell your ranks that these are dead. */
  record RanksLost(List<RankId> ranks) implements Order {}

  record Reply(long request, Answer answer) implements Order {}

  /** Answer {@code Present}, unless you are on your way out. */
  record RollCall(int number) implements Order {}

  /** Output up to this number is in the job's log. */
  record OutputWritten(long number) implements Order {}

  /** End every rank, forget every world, and answer {@code RanksStopped}. */
  record StopRanks() implements Order {}

  /** End every rank, send the rest of the output, and say {@code Farewell}. */
  record Leave() implements Order {}
}
