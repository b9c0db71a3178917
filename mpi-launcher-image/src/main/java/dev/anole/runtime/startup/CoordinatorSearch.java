package dev.anole.runtime.startup;

import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.link.Identity;
import dev.anole.protocol.link.Link;
import dev.anole.protocol.link.Tls;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.FrontDesk;
import dev.anole.protocol.manager.ToManager;
import dev.anole.protocol.manager.Wires;
import java.io.IOException;
import java.util.Optional;

/** Finds a job's coordinator, again and again, for an agent or the store. */
public final class CoordinatorSearch {
  private CoordinatorSearch() {}

  /** Talks to a coordinator. */
  public interface Conversation {
    /** Returns true when the address has stopped answering, and false to end the search. */
    boolean hold(Endpoint address, Redial redial) throws InterruptedException;
  }

  /**
   * Returns when the conversation or the job is over. It takes turns between the last address and
   * the manager, so that the loss of neither keeps it from the other.
   *
   * @param worker the caller's number, or -1 for the store, whose troubles are not reported
   */
  public static void keepUp(Tls tls, int worker, Optional<Endpoint> hint, Conversation conversation)
      throws InterruptedException {
    Endpoint manager = Settings.manager();
    Redial redial = new Redial();
    Optional<Endpoint> address = hint;
    while (address.isEmpty() || conversation.hold(address.get(), redial)) {
      try {
        address =
            locate(
                tls,
                manager,
                new ToManager.Locate(worker, worker < 0 ? Optional.empty() : address));
        if (address.isEmpty()) {
          return;
        }
      } catch (IOException e) {
        redial.failed("the resource manager at " + manager, e);
      }
    }
  }

  /** Empty if the job is over. */
  private static Optional<Endpoint> locate(Tls tls, Endpoint manager, ToManager.Locate question)
      throws IOException {
    try (Link<FromManager, ToManager> desk =
        Link.dial(manager, tls, Wires.RUNTIME, Identity.MANAGER)) {
      desk.giveUpAfter(FrontDesk.PATIENCE);
      desk.send(question);
      return desk.receive() instanceof FromManager.Located(Endpoint found)
          ? Optional.of(found)
          : Optional.empty();
    }
  }
}
