package dev.anole.client.connection;

import dev.anole.protocol.door.Door;
import java.io.Closeable;
import java.io.IOException;

/** An open door. Closing it from another thread ends a call that is waiting. */
public record Visit(Door door, Closeable connection) implements Closeable {
  @Override
  public void close() throws IOException {
    connection.close();
  }
}
