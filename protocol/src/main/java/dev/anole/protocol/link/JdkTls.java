package dev.anole.protocol.link;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;

/** TLS by the JDK, for resource managers. */
public final class JdkTls implements Tls {
  /** The key stores never leave memory. */
  private static final char[] NO_PASSWORD = {};

  private final SSLContext context;
  private final Identity self;

  public JdkTls(Credential credential) {
    try {
      Certificate own = certificate(credential.certificate());
      self = identityIn(own);
      KeyStore keys = emptyStore();
      keys.setKeyEntry(
          "self", Keys.privateKey(credential.key().array()), NO_PASSWORD, new Certificate[] {own});
      KeyManagerFactory keyManagers = KeyManagerFactory.getInstance("SunX509");
      keyManagers.init(keys, NO_PASSWORD);
      KeyStore trusted = emptyStore();
      trusted.setCertificateEntry("authority", certificate(credential.authority()));
      TrustManagerFactory trustManagers = TrustManagerFactory.getInstance("PKIX");
      trustManagers.init(trusted);
      context = SSLContext.getInstance("TLSv1.3");
      context.init(keyManagers.getKeyManagers(), trustManagers.getTrustManagers(), null);
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalArgumentException("not a usable credential: " + e.getMessage(), e);
    }
  }

  @Override
  public Identity self() {
    return self;
  }

  @Override
  public Session open(Socket socket, boolean asClient) throws IOException {
    String host = socket.getInetAddress().getHostAddress();
    SSLSocket secure =
        (SSLSocket) context.getSocketFactory().createSocket(socket, host, socket.getPort(), true);
    secure.setUseClientMode(asClient);
    secure.setEnabledProtocols(new String[] {"TLSv1.3"});
    secure.setNeedClientAuth(true);
    secure.startHandshake();
    Identity peer = identityIn(secure.getSession().getPeerCertificates()[0]);
    return new Session(peer, secure.getInputStream(), secure.getOutputStream(), () -> {});
  }

  private static Identity identityIn(Certificate certificate) {
    String name = ((X509Certificate) certificate).getSubjectX500Principal().getName();
    return Identity.ofCommonName(name.substring("CN=".length()));
  }

  private static Certificate certificate(Bytes encoded) throws GeneralSecurityException {
    return CertificateFactory.getInstance("X.509")
        .generateCertificate(new ByteArrayInputStream(encoded.array()));
  }

  /** PKCS12 would spend a tenth of a second on encrypting the key. */
  private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    return store;
  }
}
