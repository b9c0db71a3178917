package dev.anole.runtime.message;

/**
 * A frame from an agent. {@code received} counts the orders that it has had from this epoch's
 * coordinator; {@code sentAt} is the agent's own clock, which the answer echoes.
 */
public sealed interface FromAgent {

  /**
   * Opens every connection.
   *
   * @param probePort refuses connections once the agent is dead, and not before
   * @param epoch that of the last coordinator to welcome this agent, or 0
   * @param attempt the latest that it has seen started, or 0
   */
  record Hello(int worker, int probePort, int epoch, int attempt, long received, long sentAt)
      implements FromAgent {}

  record Ping(long received, long sentAt) implements FromAgent {}

  record Tell(long received, Event event) implements FromAgent {}
}
