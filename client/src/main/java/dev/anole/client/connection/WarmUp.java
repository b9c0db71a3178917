package dev.anole.client.connection;

import dev.anole.crds.MpiJob;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;

/**
 * The first handshake and the first job that is decoded each take a JVM a tenth of a second to set
 * up. These do that on another core, while the steps before them run. Nothing is sent.
 */
final class WarmUp {
  private WarmUp() {}

  static void handshake() {
    start(
        () -> {
          try {
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(new KeyManager[0], new TrustManager[0], null);
            SSLEngine engine = tls.createSSLEngine();
            engine.setUseClientMode(true);
            engine.wrap(
                ByteBuffer.allocate(0),
                ByteBuffer.allocate(engine.getSession().getPacketBufferSize()));
          } catch (GeneralSecurityException | IOException e) {
            // The real handshake reports it.
          }
        });
  }

  static void decoding(KubernetesClient kubernetes) {
    start(
        () ->
            kubernetes
                .getKubernetesSerialization()
                .unmarshal("{\"spec\": {}, \"status\": {}}", MpiJob.class));
  }

  private static void start(Runnable work) {
    Thread.ofPlatform().daemon().name("warm-up").start(work);
  }
}
