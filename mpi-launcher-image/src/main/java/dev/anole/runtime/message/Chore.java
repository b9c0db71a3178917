package dev.anole.runtime.message;

import dev.anole.protocol.door.Input;
import dev.anole.protocol.link.Endpoint;
import java.util.List;

/** An order about what surrounds the program. Agents obey these also while they are leaving. */
public sealed interface Chore extends Order {
  /** An errand that it does not name is stopped. */
  record Advance(Progress progress) implements Chore {}

  /**
   * Get the bundle, and make the job's folder hold it.
   *
   * @param sources to try in turn. One that lacks the bundle may have many of its files in another
   */
  record Fetch(long id, Stock stock, List<Source> sources) implements Chore {}

  /** Where a bundle can be had. */
  record Source(Endpoint at, String bundle) {}

  record StoreAt(Endpoint at) implements Chore {}

  /**
   * Does nothing if the errand has been started before.
   *
   * @param peers this worker first
   * @param exitCode the program's, for a post hook
   */
  record Run(Errand errand, int attempt, List<Peer> peers, int exitCode) implements Chore {}

  /** No rank of the step is left, and all their output has been passed on. */
  record StepEnded(long errand, int step, int exitCode, String problem, List<Peer> peers)
      implements Chore {}

  /** Output for the caller of a step. */
  record Print(int worker, Event.Output output) implements Chore {}

  /**
   * Standard input.
   *
   * @param reader the script's errand, or else the attempt
   */
  record Feed(long reader, Input input) implements Chore {}

  /** Answered with {@link Tidings.Answered}. */
  record Inquire(long id, Topic topic) implements Chore {}

  /** What an inquiry is for. */
  enum Topic {
    STACKS,
    SAVE_OUTPUT
  }
}
