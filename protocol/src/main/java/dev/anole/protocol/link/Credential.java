package dev.anole.protocol.link;

import java.util.List;

/**
 * What one party needs for TLS, each part in DER.
 *
 * @param key its Ed25519 private key, as PKCS #8
 * @param authority the certificate that its peers' must be signed with
 */
public record Credential(Bytes key, Bytes certificate, Bytes authority) {

  public static Credential parse(String text) {
    List<byte[]> parts = Keys.split(text, 3);
    return new Credential(Bytes.of(parts.get(0)), Bytes.of(parts.get(1)), Bytes.of(parts.get(2)));
  }

  /** Holds the private key. */
  public String secretText() {
    return Keys.join(key.array(), certificate.array(), authority.array());
  }
}
