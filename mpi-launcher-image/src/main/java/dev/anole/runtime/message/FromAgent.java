package dev.anole.runtime.message;

/**
 * A frame from an agent. {@code received} counts the orders that it has had from this epoch's
 * coordinator; {@code sentAt} is the agent's own clock.
 */
public sealed interface FromAgent {
  /**
   * Opens every connection.
   *
   * @param node the machine that it runs on, or empty
   * @param probePort refuses connections once the agent is dead, and not before
   * @param epoch that of the last coordinator to welcome this agent, or 0
   * @param paused whether its lease has run out
   */
  record Hello(
      int worker, String node, int probePort, int epoch, boolean paused, long received, long sentAt)
      implements FromAgent {}

  /**
   * Asks for the lease to be renewed.
   *
   * @param echo the coordinator's clock in the latest renewal
   */
  record Ping(long received, long sentAt, long echo) implements FromAgent {}

  record Tell(long received, Event event) implements FromAgent {}
}
