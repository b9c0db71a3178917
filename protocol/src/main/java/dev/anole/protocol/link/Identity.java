package dev.anole.protocol.link;

/**
 * Who a certificate says its holder is.
 *
 * @param job the job's UID, so that a later job of the same name is a stranger
 */
public record Identity(Role role, String job) {
  /** A resource manager serves every job. */
  public static final Identity MANAGER = new Identity(Role.MANAGER, "all");

  /** The part that the holder may play. */
  public enum Role {
    MANAGER,
    COORDINATOR,
    WORKER,
    STORE
  }

  String commonName() {
    return role + "." + job;
  }

  /** Reads the subject of a certificate whose signature has been checked. */
  public static Identity ofCommonName(String name) {
    int dot = name.indexOf('.');
    return new Identity(Role.valueOf(name.substring(0, dot)), name.substring(dot + 1));
  }
}
