package dev.anole.runtime.message;

import dev.anole.protocol.link.Wire;
import dev.anole.runtime.model.StepSpec;

/** What a job's script asks of its agent, one request per connection. */
public sealed interface FromScript {
  /** The variable that holds the path of the agent's socket, in scripts and hooks. */
  String SOCKET_VARIABLE = "ANOLE_SOCKET";

  /** The script's end of the connection. */
  Wire<ToScript, FromScript> WIRE = Wire.of(ToScript.class, FromScript.class, 8 << 20);

  /**
   * Runs a step, which is stopped if the connection closes. Each app has the caller's whole
   * environment, and an absolute directory.
   *
   * @param pid the caller's. Rank 0 reads its standard input, and if it has redirected a stream,
   *     the ranks' output is sent to it and not to the log
   */
  record Run(long pid, StepSpec step) implements FromScript {}

  /** Copies a file from another worker. Both paths are absolute. */
  record Copy(String worker, String file, String destination) implements FromScript {}
}
