package dev.anole.protocol.link;

import java.security.cert.X509Certificate;

/**
 * Who a certificate says its holder is.
 *
 * @param job the job's UID, so that a later job of the same name is a stranger
 */
public record Identity(Role role, String job) {
  /** A resource manager serves every job. */
  public static final Identity MANAGER = new Identity(Role.MANAGER, "all");

  private static final String COMMON_NAME = "CN=";

  /** The part that the holder may play. */
  public enum Role {
    MANAGER,
    COORDINATOR,
    WORKER
  }

  String distinguishedName() {
    return COMMON_NAME + role + "." + job;
  }

  /** Reads a certificate whose signature has been checked. */
  static Identity of(X509Certificate certificate) {
    String name = certificate.getSubjectX500Principal().getName();
    int dot = name.indexOf('.');
    return new Identity(
        Role.valueOf(name.substring(COMMON_NAME.length(), dot)), name.substring(dot + 1));
  }
}
