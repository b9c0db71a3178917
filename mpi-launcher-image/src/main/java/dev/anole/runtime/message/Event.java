package dev.anole.runtime.message;

import dev.anole.protocol.link.Bytes;
import dev.anole.runtime.model.ExitStatus;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import java.util.List;

/** What an agent tells its coordinator. Each arrives once and in order, across reconnections. */
public sealed interface Event
    permits Tidings,
        Event.Ask,
        Event.AboutRanks,
        Event.Output,
        Event.Present,
        Event.RanksStopped,
        Event.Account,
        Event.Evicted,
        Event.Farewell {

  record Ask(long id, Request request) implements Event {}

  /** News of ranks on this worker, which a new coordinator gets again. */
  sealed interface AboutRanks extends Event {
    WorldId world();
  }

  /** News of one rank. */
  sealed interface AboutRank extends AboutRanks {
    RankId rank();

    @Override
    default WorldId world() {
      return rank().world();
    }
  }

  /** This worker has started all its ranks of a world. */
  record Started(WorldId world) implements AboutRanks {}

  /** The exit code is the one that a shell would give: 127 for "not found", else 126. */
  record StartFailed(WorldId world, int exitCode, String why) implements AboutRanks {}

  /** The rank has entered {@code MPI_Init}. */
  record Initialized(RankId rank, Tolerance tolerance) implements AboutRank {}

  /** The rank is at the end of {@code MPI_Finalize}. */
  record Finalized(RankId rank) implements AboutRank {}

  /** How other ranks reach this one. */
  record Address(RankId rank, Bytes data) implements AboutRank {}

  record Aborted(RankId rank, int code) implements AboutRank {}

  /** Not sent for a rank that the agent itself was stopping. */
  record Exited(RankId rank, ExitStatus status) implements AboutRank {}

  /** Whole lines; only a stream's last text, or part of a huge line, lacks the final newline. */
  record Output(long number, RankId rank, boolean stderr, Bytes text) implements Event {}

  /**
   * A rank has learnt of a death before MPI_Finalize, from Anole or by itself. That proves no
   * death.
   */
  record Noticed(RankId rank, RankId dead) implements AboutRank {}

  record Present(int rollCall) implements Event {}

  /** Answers the {@link Order.StopRanks} of this version, and all earlier ones. */
  record RanksStopped(long version) implements Event {}

  /**
   * The agent's copy of the facts, for a new coordinator. It follows the events that are told
   * again.
   *
   * @param attempt the latest that it has seen started, or 0
   * @param leaving whether it is on its way out
   */
  record Account(int attempt, long version, List<Fact.Numbered> facts, boolean leaving)
      implements Event {}

  /** The worker is being taken away. Without a {@link Order.Leave} it soon leaves by itself. */
  record Evicted() implements Event {}

  /** The agent's last word: its ranks are dead and their output is sent. */
  record Farewell() implements Event {}
}
