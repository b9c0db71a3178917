package dev.anole.protocol.link;

import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedKeyManager;
import javax.net.ssl.X509TrustManager;

/**
 * Mutual TLS 1.3 under one credential. There is one key and one authority with no intermediates, so
 * key stores and path building, which a starting JVM pays dearly for, are left out.
 */
public final class Tls {
  private final SSLContext context;
  private final Identity self;

  public Tls(Credential credential) {
    self = credential.identity();
    try {
      context = SSLContext.getInstance("TLSv1.3");
      context.init(
          new KeyManager[] {new OneKey(credential)},
          new TrustManager[] {new OneAuthority(credential)},
          null);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  public Identity self() {
    return self;
  }

  SSLSocket handshake(Socket socket, boolean asClient) throws IOException {
    SSLParameters parameters =
        new SSLParameters(new String[] {"TLS_AES_128_GCM_SHA256"}, new String[] {"TLSv1.3"});
    parameters.setNamedGroups(new String[] {"x25519"});
    parameters.setSignatureSchemes(new String[] {"ed25519"});
    parameters.setNeedClientAuth(true);
    String host = socket.getInetAddress().getHostAddress();
    SSLSocket secure =
        (SSLSocket) context.getSocketFactory().createSocket(socket, host, socket.getPort(), true);
    secure.setUseClientMode(asClient);
    secure.setSSLParameters(parameters);
    secure.startHandshake();
    return secure;
  }

  private record OneAuthority(Credential credential) implements X509TrustManager {
    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType)
        throws CertificateException {
      try {
        chain[0].verify(credential.authority);
      } catch (GeneralSecurityException e) {
        throw new CertificateException("the peer's certificate is from another authority", e);
      }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType)
        throws CertificateException {
      checkClientTrusted(chain, authType);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }

  private static final class OneKey extends X509ExtendedKeyManager {
    private static final String ALIAS = "self";
    private final Credential credential;

    OneKey(Credential credential) {
      this.credential = credential;
    }

    @Override
    public String[] getClientAliases(String keyType, Principal[] issuers) {
      return new String[] {ALIAS};
    }

    @Override
    public String chooseClientAlias(String[] keyTypes, Principal[] issuers, Socket socket) {
      return ALIAS;
    }

    @Override
    public String[] getServerAliases(String keyType, Principal[] issuers) {
      return new String[] {ALIAS};
    }

    @Override
    public String chooseServerAlias(String keyType, Principal[] issuers, Socket socket) {
      return ALIAS;
    }

    @Override
    public X509Certificate[] getCertificateChain(String alias) {
      return new X509Certificate[] {credential.certificate};
    }

    @Override
    public PrivateKey getPrivateKey(String alias) {
      return credential.key;
    }
  }
}
