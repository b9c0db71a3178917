package dev.anole.e2e.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.BareJob;
import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Transcript;
import dev.anole.protocol.link.Authority;
import dev.anole.protocol.link.Credential;
import dev.anole.protocol.link.Identity;
import dev.anole.protocol.link.JdkTls;
import dev.anole.protocol.link.Listener;
import dev.anole.protocol.link.Tls;
import dev.anole.protocol.link.Wire;
import dev.anole.protocol.manager.RuntimeEnvironment;
import dev.anole.protocol.plan.Grant;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Limits;
import dev.anole.protocol.plan.Pool;
import dev.anole.protocol.plan.Recovery;
import dev.anole.runtime.message.AgentWire;
import dev.anole.runtime.message.FromAgent;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who may talk to a coordinator. Its job waits for one worker, whose place the tests ask for. */
@Tag("local")
class IsolationTest {
  private static final Identity WORKER = new Identity(Identity.Role.WORKER, BareJob.UID);
  private static final byte[] HELLO =
      framed(AgentWire.AGENT.outgoing().encode(new FromAgent.Hello(0, "", 1, 0, false, 0, 0)));

  private BareJob job;
  private Command coordinator;

  @BeforeEach
  void startCoordinator(@TempDir Path scratch) throws IOException {
    Pool pool = new Pool(Pool.DEFAULT_NAME, List.of("echo", "the program ran"), 1, 1, 5, 0, true);
    job =
        new BareJob(JobPlan.of("job", List.of(pool), null, Recovery.NONE, Limits.DEFAULT), scratch);
    coordinator = job.startCoordinator();
  }

  @AfterEach
  void stop() {
    job.close();
  }

  /** Shows that the other tests are turned away for their credential alone. */
  @Test
  void theJobsOwnWorkerIsWelcomed() throws IOException {
    assertThat(isAnswered(new JdkTls(job.authority.issue(WORKER)), HELLO)).isTrue();
  }

  @Test
  void aPeerWithoutACertificateCannotJoin() throws Exception {
    KeyStore trusted = KeyStore.getInstance("JKS");
    trusted.load(null, null);
    byte[] authority = job.authority.issue(WORKER).authority().array();
    trusted.setCertificateEntry(
        "authority",
        CertificateFactory.getInstance("X.509")
            .generateCertificate(new ByteArrayInputStream(authority)));
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(trusted);
    SSLContext anonymous = SSLContext.getInstance("TLSv1.3");
    anonymous.init(null, trust.getTrustManagers(), null);
    try (Socket socket =
        anonymous
            .getSocketFactory()
            .createSocket(job.coordinator().host(), job.coordinator().port())) {
      assertThat(isAnswered(socket.getInputStream(), socket.getOutputStream(), HELLO)).isFalse();
    }
    assertUndisturbed();
  }

  @Test
  void noOtherCredentialCanJoin() throws IOException {
    Credential forged = Authority.create().issue(WORKER);
    for (Credential stranger :
        List.of(
            job.authority.issue(new Identity(Identity.Role.WORKER, "another job")),
            job.authority.issue(new Identity(Identity.Role.COORDINATOR, BareJob.UID)),
            new Credential(
                forged.key(), forged.certificate(), job.authority.issue(WORKER).authority()))) {
      assertThat(isAnswered(new JdkTls(stranger), HELLO)).isFalse();
    }
    assertUndisturbed();
  }

  @Test
  void aBadFrameClosesOnlyItsOwnConnection() throws IOException {
    Tls worker = new JdkTls(job.authority.issue(WORKER));
    byte[] oversized = ByteBuffer.allocate(Integer.BYTES).putInt(Integer.MAX_VALUE).array();
    for (byte[] bad : List.of(oversized, framed(new byte[] {99, 1, 2}), framed(new byte[0]))) {
      assertThat(isAnswered(worker, bad)).isFalse();
    }
    assertUndisturbed();
  }

  @Test
  void anAgentTakesNoOrdersFromAWorkersCredential() throws Exception {
    try (Listener impostor =
        new Listener(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
      CompletableFuture<Optional<FromAgent>> heard = new CompletableFuture<>();
      impostor.serve(
          new JdkTls(job.authority.issue(WORKER)),
          AgentWire.COORDINATOR,
          link -> {
            try {
              heard.complete(Optional.of(link.receive()));
            } finally {
              heard.complete(Optional.empty());
            }
          });
      ProcessBuilder agent = job.agent(0);
      agent.environment().put(RuntimeEnvironment.COORDINATOR, "127.0.0.1:" + impostor.port());
      job.start(agent);
      assertThat(heard.get(Transcript.PATIENCE.toSeconds(), TimeUnit.SECONDS)).isEmpty();
      assertThat(coordinator.finish()).isEqualTo(new Command.Result(0, "the program ran"));
    }
  }

  private void assertUndisturbed() {
    assertThat(job.reports)
        .allMatch(
            report ->
                report.workers().equals(List.of(new Grant(0, Pool.DEFAULT_NAME, false, false))));
    job.start(job.agent(0));
    assertThat(coordinator.finish()).isEqualTo(new Command.Result(0, "the program ran"));
  }

  private boolean isAnswered(Tls tls, byte[] frame) throws IOException {
    try (Socket socket = new Socket(job.coordinator().host(), job.coordinator().port())) {
      Tls.Session session = tls.open(socket, true);
      return isAnswered(session.in(), session.out(), frame);
    }
  }

  /** Whether anything follows the protocol's version, before the connection is closed. */
  private static boolean isAnswered(InputStream in, OutputStream out, byte[] frame) {
    try {
      out.write(
          ByteBuffer.allocate(Short.BYTES + frame.length)
              .putShort((short) Wire.PROTOCOL_VERSION)
              .put(frame)
              .array());
      out.flush();
      return in.readNBytes(Short.BYTES + 1).length > Short.BYTES;
    } catch (IOException closed) {
      return false;
    }
  }

  private static byte[] framed(byte[] message) {
    return ByteBuffer.allocate(Integer.BYTES + message.length)
        .putInt(message.length)
        .put(message)
        .array();
  }
}
