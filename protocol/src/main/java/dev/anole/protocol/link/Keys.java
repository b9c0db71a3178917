package dev.anole.protocol.link;

import static java.util.stream.Collectors.joining;

import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;

/** Keys and certificates as one line of text, which fits an environment variable. */
final class Keys {

  static final String ALGORITHM = "Ed25519";

  private Keys() {}

  static String join(byte[]... parts) {
    return Stream.of(parts).map(Base64.getEncoder()::encodeToString).collect(joining(":"));
  }

  static List<byte[]> split(String text, int count) {
    List<byte[]> parts = new ArrayList<>();
    for (String part : text.strip().split(":", -1)) {
      parts.add(Base64.getDecoder().decode(part));
    }
    if (parts.size() != count) {
      throw new IllegalArgumentException(
          "a key's text has " + parts.size() + " parts instead of " + count);
    }
    return parts;
  }

  static PrivateKey privateKey(byte[] encoded) throws GeneralSecurityException {
    return KeyFactory.getInstance(ALGORITHM).generatePrivate(new PKCS8EncodedKeySpec(encoded));
  }

  static PublicKey publicKey(byte[] encoded) throws GeneralSecurityException {
    return KeyFactory.getInstance(ALGORITHM).generatePublic(new X509EncodedKeySpec(encoded));
  }
}
