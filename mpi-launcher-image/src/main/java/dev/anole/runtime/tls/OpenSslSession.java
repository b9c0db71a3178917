package dev.anole.runtime.tls;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.anole.runtime.os.Native;
import dev.anole.runtime.os.SharedLibrary;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.net.Socket;
import java.util.Arrays;
import javax.net.ssl.SSLException;

/**
 * One connection's TLS state. OpenSSL works on memory and Java on the socket, so the library, which
 * allows one thread at a time, is never entered for longer than it takes to compute.
 */
final class OpenSslSession {
  private static final int LARGEST_RECORD = 16 << 10;
  private static final int ERROR_WANT_READ = 2;
  private static final int BIO_CTRL_PENDING = 10;

  private final SharedLibrary ssl;
  private final Socket socket;
  private final long fromPeer;
  private final long toPeer;
  private final byte[] received = new byte[LARGEST_RECORD];

  /** Zero once released. */
  private long connection;

  OpenSslSession(SharedLibrary ssl, long context, Socket socket, boolean asClient) {
    this.ssl = ssl;
    this.socket = socket;
    connection = ssl.call("SSL_new", context);
    fromPeer = ssl.call("BIO_new", ssl.call("BIO_s_mem"));
    toPeer = ssl.call("BIO_new", ssl.call("BIO_s_mem"));
    ssl.call("SSL_set_bio", connection, fromPeer, toPeer);
    ssl.call(asClient ? "SSL_set_connect_state" : "SSL_set_accept_state", connection);
  }

  /** Returns the peer's verified certificate, which belongs to the session. */
  long handshake() throws IOException {
    while (true) {
      boolean done = advance("SSL_do_handshake", 0, 0) > 0;
      socket.getOutputStream().write(takeOutgoing());
      if (done) {
        return ssl.call("SSL_get0_peer_certificate", connection);
      }
      receiveMore();
    }
  }

  InputStream in() {
    return new InputStream() {
      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) == 1 ? one[0] & 0xff : -1;
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = 0;
        while (length > 0
            && (count = decrypt(bytes, offset, Math.min(length, LARGEST_RECORD))) == 0) {
          receiveMore();
        }
        return count;
      }
    };
  }

  OutputStream out() {
    return new OutputStream() {
      @Override
      public void write(int one) throws IOException {
        write(new byte[] {(byte) one});
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        socket.getOutputStream().write(encrypt(Arrays.copyOfRange(bytes, offset, offset + length)));
      }
    };
  }

  synchronized void release() {
    ssl.call("SSL_free", connection); // It frees both buffers, and ignores zero.
    connection = 0;
  }

  private int decrypt(byte[] bytes, int offset, int length) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      long plain = Native.allocate(arena, length);
      int count = advance("SSL_read", plain, length);
      MemorySegment.copy(Native.MEMORY, JAVA_BYTE, plain, bytes, offset, count);
      return count;
    }
  }

  private synchronized byte[] encrypt(byte[] plain) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      advance("SSL_write", Native.copy(arena, plain), plain.length);
    }
    return takeOutgoing();
  }

  /** Returns the function's result, or zero if it needs more from the peer. */
  private synchronized int advance(String function, long buffer, int length) throws IOException {
    requireOpen();
    ssl.call("ERR_clear_error");
    int result = (int) ssl.call(function, connection, buffer, length);
    if (result <= 0 && (int) ssl.call("SSL_get_error", connection, result) != ERROR_WANT_READ) {
      String why = Native.string(ssl.call("ERR_reason_error_string", ssl.call("ERR_get_error")));
      throw new SSLException(why.isEmpty() ? "the peer closed the connection" : why);
    }
    return Math.max(result, 0);
  }

  private synchronized byte[] takeOutgoing() {
    long pending = ssl.call("BIO_ctrl", toPeer, BIO_CTRL_PENDING, 0, 0);
    try (Arena arena = Arena.ofConfined()) {
      long buffer = Native.allocate(arena, pending);
      ssl.call("BIO_read", toPeer, buffer, pending);
      return Native.bytes(buffer, pending);
    }
  }

  private void receiveMore() throws IOException {
    int count = socket.getInputStream().read(received);
    if (count < 0) {
      throw new EOFException();
    }
    synchronized (this) {
      requireOpen();
      try (Arena arena = Arena.ofConfined()) {
        ssl.call("BIO_write", fromPeer, Native.copy(arena, Arrays.copyOf(received, count)), count);
      }
    }
  }

  private void requireOpen() throws EOFException {
    if (connection == 0) {
      throw new EOFException("the connection is closed");
    }
  }
}
