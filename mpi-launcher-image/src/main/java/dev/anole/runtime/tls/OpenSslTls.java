package dev.anole.runtime.tls;

import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.link.Credential;
import dev.anole.protocol.link.Identity;
import dev.anole.protocol.link.Tls;
import dev.anole.runtime.os.Native;
import dev.anole.runtime.os.SharedLibrary;
import dev.anole.runtime.worker.Session;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.net.Socket;
import java.util.List;

/**
 * TLS by the runtime's own copy of OpenSSL. The JDK's would add half to what a starting agent
 * costs, since its cryptography begins in the interpreter.
 */
public final class OpenSslTls implements Tls {
  /** An image's OpenSSL settings are for its own programs; and threads outlive {@code exit}. */
  private static final int INIT_NO_CONFIG_NO_ATEXIT = 0x80 | 0x80000;

  private static final int CTRL_MODE = 33;
  private static final int MODE_NO_AUTO_CHAIN = 0x8;
  private static final int CTRL_SET_GROUPS_LIST = 92;
  private static final int CTRL_SET_MIN_PROTO_VERSION = 123;
  private static final int TLS_1_3 = 0x0304;
  private static final int VERIFY_PEER_OR_FAIL = 0x1 | 0x2;
  private static final int NID_COMMON_NAME = 13;
  private static final int NID_ED25519 = 1087;
  private static final int LONGEST_NAME = 128;

  private final SharedLibrary ssl;
  private final long context;
  private final Identity self;

  public OpenSslTls(String library, Credential credential) {
    ssl = SharedLibrary.load(library);
    ssl.call("OPENSSL_init_ssl", INIT_NO_CONFIG_NO_ATEXIT, 0);
    context = ssl.call("SSL_CTX_new", ssl.call("TLS_method"));
    try (Arena arena = Arena.ofConfined()) {
      long own = certificate(arena, credential.certificate());
      Bytes key = credential.key();
      require("SSL_CTX_use_certificate", context, own);
      require(
          "SSL_CTX_use_PrivateKey_ASN1",
          NID_ED25519,
          context,
          Native.copy(arena, key.array()),
          key.size());
      require(
          "X509_STORE_add_cert",
          ssl.call("SSL_CTX_get_cert_store", context),
          certificate(arena, credential.authority()));
      require("SSL_CTX_ctrl", context, CTRL_SET_MIN_PROTO_VERSION, TLS_1_3, 0);
      require("SSL_CTX_ctrl", context, CTRL_SET_GROUPS_LIST, 0, Native.copy(arena, "X25519"));
      require("SSL_CTX_set_num_tickets", context, 0);
      ssl.call("SSL_CTX_ctrl", context, CTRL_MODE, MODE_NO_AUTO_CHAIN, 0);
      ssl.call("SSL_CTX_set_verify", context, VERIFY_PEER_OR_FAIL, 0);
      self = identityIn(own);
    }
  }

  @Override
  public Identity self() {
    return self;
  }

  @Override
  public Session open(Socket socket, boolean asClient) throws IOException {
    OpenSslSession session = new OpenSslSession(ssl, context, socket, asClient);
    try {
      Identity peer = identityIn(session.handshake());
      return new Session(peer, session.in(), session.out(), session::release);
    } catch (IOException e) {
      session.release();
      throw e;
    }
  }

  private Identity identityIn(long certificate) {
    try (Arena arena = Arena.ofConfined()) {
      long name = Native.allocate(arena, LONGEST_NAME);
      long subject = ssl.call("X509_get_subject_name", certificate);
      ssl.call("X509_NAME_get_text_by_NID", subject, NID_COMMON_NAME, name, LONGEST_NAME);
      return Identity.ofCommonName(Native.string(name));
    }
  }

  private long certificate(Arena arena, Bytes encoded) {
    long cursor = Native.copy(arena, List.of(encoded));
    long certificate = ssl.call("d2i_X509", 0, cursor, encoded.size());
    if (certificate == 0) {
      throw new IllegalArgumentException("the credential holds a malformed certificate");
    }
    return certificate;
  }

  private void require(String function, long... words) {
    if ((int) ssl.call(function, words) != 1) {
      throw new IllegalArgumentException("the credential is not usable: " + function + " failed");
    }
  }
}
