package dev.anole.runtime.message;

import dev.anole.protocol.link.Bytes;
import dev.anole.runtime.model.ExitStatus;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;

/** What an agent tells its coordinator. Each arrives once and in order, across reconnections. */
public sealed interface Event {

  record Ask(long id, Request request) implements Event {}

  /** This worker has started all its ranks of a world. */
  record Started(WorldId world) implements Event {}

  /** The exit code is the one that a shell would give: 127 for "not found", else 126. */
  record StartFailed(WorldId world, int exitCode, String why) implements Event {}

  /**
   * The rank has entered {@code MPI_Init}.
   *
   * @param survivesLosses whether its protocol can tell it of a dead peer
   */
  record Initialized(RankId rank, boolean survivesLosses) implements Event {}

  /** The rank is at the end of {@code MPI_Finalize}. */
  record Finalized(RankId rank) implements Event {}

  /** How other ranks reach this one. */
  record Address(RankId rank, Bytes data) implements Event {}

  record Aborted(RankId rank, int code) implements Event {}

  /** Not sent for a rank that the agent itself was stopping. */
  record Exited(RankId rank, ExitStatus status) implements Event {}

  /** Whole lines; only a stream's last text, or part of a huge line, lacks the final newline. */
  record Output(long number, RankId rank, boolean stderr, Bytes text) implements Event {}

  record Present(int rollCall) implements Event {}

  record RanksStopped() implements Event {}

  /** The agent's last word: its ranks are dead and their output is sent. */
  record Farewell() implements Event {}
}
