package dev.anole.protocol.link;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;

/**
 * Messages over a pair of streams. Each end first sends its protocol version (two bytes), then
 * frames: a length (four bytes) and one encoded message. Calls block. Closing the streams is left
 * to whoever opened them.
 */
public record Conduit<I, O>(DataInputStream in, DataOutputStream out, Wire<I, O> wire) {
  /** The peer speaks another version of the protocol, so trying again cannot help. */
  public static final class VersionMismatch extends ProtocolException {
    private static final long serialVersionUID = 1;

    VersionMismatch(int theirs, int ours) {
      super(
          "the peer speaks version "
              + theirs
              + " of Anole's protocol, and this end version "
              + ours);
    }
  }

  public static <I, O> Conduit<I, O> open(InputStream in, OutputStream out, Wire<I, O> wire)
      throws IOException {
    Conduit<I, O> conduit =
        new Conduit<>(
            new DataInputStream(new BufferedInputStream(in)),
            new DataOutputStream(new BufferedOutputStream(out)),
            wire);
    conduit.out.writeShort(wire.version());
    conduit.out.flush();
    int version = conduit.in.readUnsignedShort();
    if (version != wire.version()) {
      throw new VersionMismatch(version, wire.version());
    }
    return conduit;
  }

  /** The same streams, for a part of the conversation that has other messages. */
  public <J, P> Conduit<J, P> as(Wire<J, P> other) {
    return new Conduit<>(in, out, other);
  }

  public I receive() throws IOException {
    return Frames.read(in, wire.incoming(), wire.largestFrame());
  }

  public void send(O message) throws IOException {
    queue(message);
    out.flush();
  }

  /** As {@link #send}, but the message may wait for the next. */
  public void queue(O message) throws IOException {
    Frames.write(out, wire.outgoing(), message);
  }
}
