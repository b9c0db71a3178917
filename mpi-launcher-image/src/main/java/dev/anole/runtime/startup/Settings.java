package dev.anole.runtime.startup;

import dev.anole.protocol.door.Door;
import dev.anole.protocol.link.Credential;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.link.Tls;
import dev.anole.protocol.manager.RuntimeEnvironment;
import dev.anole.protocol.manager.RuntimeLayout;
import dev.anole.runtime.tls.OpenSslTls;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;

/** Reads the {@link RuntimeEnvironment}. */
public final class Settings {
  private Settings() {}

  public static Optional<String> optional(String name) {
    return Optional.ofNullable(System.getenv(name));
  }

  public static String required(String name) {
    return optional(name).orElseThrow(() -> new IllegalStateException(name + " is not set"));
  }

  public static Tls tls() {
    Credential credential = Credential.parse(required(RuntimeEnvironment.CREDENTIAL));
    return new OpenSslTls(nativePrefix() + "/lib/libssl.so.3", credential);
  }

  public static String nativePrefix() {
    return layout().nativePrefix();
  }

  public static RuntimeLayout layout() {
    return new RuntimeLayout(System.getProperty(RuntimeLayout.ROOT_PROPERTY));
  }

  public static Endpoint manager() {
    return Endpoint.parse(required(RuntimeEnvironment.MANAGER));
  }

  public static Path door() {
    return Path.of(optional(RuntimeEnvironment.DOOR).orElse(Door.SOCKET));
  }

  /** The folder with mpirun and mpi-start. */
  public static String tools() {
    return System.getProperty(RuntimeLayout.ROOT_PROPERTY) + "/bin";
  }

  /** Where to listen, on a port that the kernel picks. */
  public static InetSocketAddress listenAddress() {
    String host = System.getenv(RuntimeEnvironment.LISTEN);
    return host == null ? new InetSocketAddress(0) : new InetSocketAddress(host, 0);
  }
}
