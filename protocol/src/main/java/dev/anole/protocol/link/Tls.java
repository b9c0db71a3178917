package dev.anole.protocol.link;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;

/** Mutual TLS 1.3 under one credential. A peer must hold a certificate from the same authority. */
public interface Tls {
  Identity self();

  /** Does the handshake. The socket stays the caller's to close. */
  Session open(Socket socket, boolean asClient) throws IOException;

  /**
   * The plain text of a connection, for one reading and one writing thread.
   *
   * @param release frees the session without blocking; it may be run more than once
   */
  record Session(Identity peer, InputStream in, OutputStream out, Runnable release) {}
}
