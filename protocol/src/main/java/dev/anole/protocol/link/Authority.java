package dev.anole.protocol.link;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.util.List;
import org.bouncycastle.asn1.ASN1GeneralizedTime;
import org.bouncycastle.asn1.ASN1UTCTime;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/**
 * A resource manager's certificate authority. Its certificates never expire: each is bound to one
 * job's UID, is worthless once that job is over, and must not depend on the clocks of nodes.
 */
public final class Authority {
  private static final X500Name NAME = new X500Name("CN=Anole");
  private static final Time ALWAYS = new Time(new ASN1UTCTime("700101000000Z"));

  /** RFC 5280's value for "no well-defined expiration date". */
  private static final Time NEVER = new Time(new ASN1GeneralizedTime("99991231235959Z"));

  private final KeyPair keys;
  private final SecureRandom random = new SecureRandom();

  /** Peers trust the name and key in it, so it need not be the same from start to start. */
  private final Bytes certificate;

  private Authority(KeyPair keys) {
    this.keys = keys;
    certificate = sign(NAME, keys.getPublic(), true);
  }

  public static Authority create() {
    return new Authority(newKeys());
  }

  /** Reads what {@link #secretText} wrote. */
  public static Authority parse(String text) {
    try {
      List<byte[]> parts = Keys.split(text, 2);
      return new Authority(
          new KeyPair(Keys.publicKey(parts.get(1)), Keys.privateKey(parts.get(0))));
    } catch (GeneralSecurityException e) {
      throw new IllegalArgumentException("not an authority's keys: " + e.getMessage(), e);
    }
  }

  /** Holds the private key. */
  public String secretText() {
    return Keys.join(keys.getPrivate().getEncoded(), keys.getPublic().getEncoded());
  }

  public Credential issue(Identity identity) {
    KeyPair holder = newKeys();
    X500Name name = new X500Name("CN=" + identity.commonName());
    Bytes signed = sign(name, holder.getPublic(), false);
    return new Credential(Bytes.of(holder.getPrivate().getEncoded()), signed, certificate);
  }

  private Bytes sign(X500Name subject, PublicKey key, boolean isAuthority) {
    try {
      return Bytes.of(
          new JcaX509v3CertificateBuilder(
                  NAME, new BigInteger(127, random), ALWAYS, NEVER, subject, key)
              .addExtension(Extension.basicConstraints, true, new BasicConstraints(isAuthority))
              .build(new JcaContentSignerBuilder(Keys.ALGORITHM).build(keys.getPrivate()))
              .getEncoded());
    } catch (OperatorCreationException | IOException e) {
      throw new IllegalStateException("cannot sign a certificate for " + subject, e);
    }
  }

  private static KeyPair newKeys() {
    try {
      return KeyPairGenerator.getInstance(Keys.ALGORITHM).generateKeyPair();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
