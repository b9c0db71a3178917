package dev.anole.runtime.message;

import java.util.List;

/** What a coordinator tells an agent. Each arrives once and in order, across reconnections. */
public sealed interface Order
    permits Chore,
        Order.Learn,
        Order.Reply,
        Order.RollCall,
        Order.OutputWritten,
        Order.StopRanks,
        Order.Leave {
  /** Brings the agent's copy of the facts up to {@code version}, in one step. */
  record Learn(long version, List<Fact.Numbered> added, List<Long> retracted) implements Order {}

  /** An answer that changes nothing, so that the next coordinator could give it just as well. */
  record Reply(long request, Answer answer) implements Order {}

  /** Answer {@code Present}, unless you are on your way out. */
  record RollCall(int number) implements Order {}

  /** Output up to this number has been written. Errands number theirs apart from the ranks'. */
  record OutputWritten(boolean ofErrand, long number) implements Order {}

  /** End every rank and answer {@code RanksStopped}. As of {@code version} there are no facts. */
  record StopRanks(long version) implements Order {}

  /**
   * End every process, send the rest of the output, and say {@code Farewell}.
   *
   * @param inHaste whether a repair is waiting, so that output files are not saved first
   */
  record Leave(boolean inHaste) implements Order {}
}
