package dev.anole.runtime.tls;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.anole.runtime.os.Native;
import dev.anole.runtime.os.SharedLibrary;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.net.Socket;
import javax.net.ssl.SSLException;

/**
 * One connection's TLS state. OpenSSL works on memory and Java on the socket, so the library, which
 * allows one thread at a time, is never entered for longer than it takes to compute.
 */
final class OpenSslSession {
  private static final int SMALLEST_BUFFER = 4 << 10;

  /** Files move faster in large pieces, but most links carry little, and there may be thousands. */
  private static final int LARGEST_BUFFER = 256 << 10;

  private static final int LARGEST_ALERT = 64;
  private static final int ERROR_WANT_READ = 2;
  private static final int BIO_CTRL_PENDING = 10;

  private final SharedLibrary ssl;
  private final Socket socket;
  private final long fromPeer;
  private final long toPeer;
  private byte[] received = new byte[SMALLEST_BUFFER];
  private byte[] outgoing = new byte[SMALLEST_BUFFER];

  /** Where bytes pass between Java and the library. It is used under this object's lock. */
  private long passage;

  private int passageSize;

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
      sendOutgoing();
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
            && (count = decrypt(bytes, offset, Math.min(length, LARGEST_BUFFER))) == 0) {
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
        for (int done = 0; done < length; done += LARGEST_BUFFER) {
          encrypt(bytes, offset + done, Math.min(length - done, LARGEST_BUFFER));
          sendOutgoing();
        }
      }
    };
  }

  synchronized void release() {
    ssl.call("SSL_free", connection); // It frees both buffers, and ignores zero.
    connection = 0;
    Native.libc("free", passage);
    passage = 0;
  }

  private synchronized int decrypt(byte[] bytes, int offset, int length) throws IOException {
    long plain = passage(length);
    int total = 0;
    // The library gives one record at a time. An error must not cost what has come before it.
    do {
      int count = advance("SSL_read", plain + total, length - total);
      if (count == 0) {
        break;
      }
      total += count;
    } while (total < length
        && ssl.call("BIO_ctrl", fromPeer, BIO_CTRL_PENDING, 0, 0) > LARGEST_ALERT);
    MemorySegment.copy(Native.MEMORY, JAVA_BYTE, plain, bytes, offset, total);
    return total;
  }

  private synchronized void encrypt(byte[] bytes, int offset, int length) throws IOException {
    advance("SSL_write", pass(bytes, offset, length), length);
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

  /** For the one thread that writes. */
  private void sendOutgoing() throws IOException {
    int count;
    synchronized (this) {
      requireOpen();
      count = (int) ssl.call("BIO_ctrl", toPeer, BIO_CTRL_PENDING, 0, 0);
      outgoing = outgoing.length < count ? new byte[count] : outgoing;
      ssl.call("BIO_read", toPeer, passage(count), count);
      MemorySegment.copy(Native.MEMORY, JAVA_BYTE, passage, outgoing, 0, count);
    }
    socket.getOutputStream().write(outgoing, 0, count);
  }

  private void receiveMore() throws IOException {
    int count = socket.getInputStream().read(received);
    if (count < 0) {
      throw new EOFException();
    }
    synchronized (this) {
      long sealed = pass(received, 0, count);
      ssl.call("BIO_write", fromPeer, sealed, count);
    }
    if (count == received.length && count < LARGEST_BUFFER) {
      received = new byte[2 * count];
    }
  }

  private long pass(byte[] bytes, int offset, int length) throws IOException {
    MemorySegment.copy(bytes, offset, Native.MEMORY, JAVA_BYTE, passage(length), length);
    return passage;
  }

  private long passage(int size) throws IOException {
    requireOpen();
    if (size > passageSize) {
      long larger = Native.libc("realloc", passage, size);
      if (larger == 0) {
        throw new IOException("out of memory");
      }
      passage = larger;
      passageSize = size;
    }
    return passage;
  }

  private void requireOpen() throws EOFException {
    if (connection == 0) {
      throw new EOFException("the connection is closed");
    }
  }
}
