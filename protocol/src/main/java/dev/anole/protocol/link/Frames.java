package dev.anole.protocol.link;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;

/** Messages in a stream or a file, each after its length. */
public final class Frames {
  private Frames() {}

  public static <T> T read(DataInputStream in, Codec<T> codec, int largest) throws IOException {
    return codec.decode(read(in, largest));
  }

  /** Returns a message that is still encoded. */
  public static byte[] read(DataInputStream in, int largest) throws IOException {
    int length = in.readInt();
    if (length < 0 || length > largest) {
      throw new ProtocolException("a frame of " + length + " bytes is too long");
    }
    // This allocates as bytes arrive, so a false length costs nothing.
    byte[] frame = in.readNBytes(length);
    if (frame.length < length) {
      throw new EOFException();
    }
    return frame;
  }

  public static <T> void write(DataOutputStream out, Codec<T> codec, T message) throws IOException {
    byte[] frame = codec.encode(message);
    out.writeInt(frame.length);
    out.write(frame);
  }
}
