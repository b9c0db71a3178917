package dev.anole.protocol.link;

import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.List;

/** What one party needs for TLS: its key, its certificate, and the authority that it trusts. */
public final class Credential {
  final PrivateKey key;
  final X509Certificate certificate;
  final PublicKey authority;
  private final String text;

  private Credential(String text) throws GeneralSecurityException {
    List<byte[]> parts = Keys.split(text, 3);
    this.text = text;
    this.key = Keys.privateKey(parts.get(0));
    this.certificate =
        (X509Certificate)
            CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(parts.get(1)));
    this.authority = Keys.publicKey(parts.get(2));
  }

  public static Credential parse(String text) {
    try {
      return new Credential(text);
    } catch (GeneralSecurityException e) {
      throw new IllegalArgumentException("not a credential: " + e.getMessage(), e);
    }
  }

  /** Holds the private key. */
  public String secretText() {
    return text;
  }

  public Identity identity() {
    return Identity.of(certificate);
  }
}
