package dev.anole.runtime.job;

import dev.anole.protocol.door.RankName;
import dev.anole.protocol.manager.ToManager;
import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.ToAgent;

/** All that a {@link Coordinator} can do to the outside. No call blocks or calls back. */
public interface Surroundings {
  /** Milliseconds since 1970, on a clock that never jumps. */
  long now();

  /** Sends on the worker's current connection; without one, the frame is dropped. */
  void send(int worker, ToAgent frame);

  /** Sends to the resource manager now, and again on each new connection. */
  void report(ToManager.Report report);

  /** Queues ranks' output for the log; {@link Coordinator#outputWritten} follows. */
  void print(int worker, RankName author, Event.Output output);

  /** Without a connection to the store, the order is dropped. */
  void tellStore(Chore.Fetch order);

  /** Ends the store's copy of the log; {@link Coordinator#logStored} follows once it has it all. */
  void sealLog();

  /** Queues a line of Anole's own for the log. */
  void say(String line);

  /** Ends the coordinator, once the log is written. */
  void exit(int code);
}
