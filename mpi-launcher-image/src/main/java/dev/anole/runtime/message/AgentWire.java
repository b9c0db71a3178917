package dev.anole.runtime.message;

import dev.anole.protocol.link.Wire;

/** The two ends of a link between an agent and its coordinator. */
public final class AgentWire {
  /** Room for the addresses of some 100,000 ranks in one fence. */
  private static final int LARGEST_FRAME = 64 << 20;

  public static final Wire<ToAgent, FromAgent> AGENT =
      Wire.of(ToAgent.class, FromAgent.class, LARGEST_FRAME);

  public static final Wire<FromAgent, ToAgent> COORDINATOR = AGENT.otherEnd();

  private AgentWire() {}
}
