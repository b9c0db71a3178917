package dev.anole.protocol.link;

import java.io.Closeable;
import java.io.IOException;

final class Sockets {
  private Sockets() {}

  static void close(Closeable socket) {
    try {
      socket.close();
    } catch (IOException e) {
      // The descriptor is released all the same, and nothing more could be done.
    }
  }
}
