package dev.anole.protocol.manager;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.anole.protocol.link.Authority;
import dev.anole.protocol.link.Credential;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.link.Identity;
import dev.anole.protocol.link.Identity.Role;
import dev.anole.protocol.link.JdkTls;
import dev.anole.protocol.link.Link;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Limits;
import dev.anole.protocol.plan.Pool;
import dev.anole.protocol.plan.Recovery;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class FrontDeskTest implements FrontDesk.Jobs {
  private static final JobPlan PLAN =
      JobPlan.of(
          "job",
          List.of(new Pool("pool", List.of("true"), 1, 1, 1, 0, true)),
          null,
          Recovery.NONE,
          Limits.DEFAULT);
  private static final Endpoint COORDINATOR = new Endpoint("127.0.0.1", 7);
  private static final ToManager.Report REPORT =
      new ToManager.Report(1, Ledger.opening(PLAN), List.of(), List.of());

  private final Authority authority = Authority.parse(Authority.create().secretText());
  private final BlockingQueue<String> reporters = new LinkedBlockingQueue<>();
  private final BlockingQueue<String> complaints = new LinkedBlockingQueue<>();
  private volatile boolean inCharge = true;
  private FrontDesk desk;

  @BeforeEach
  void open() throws IOException {
    desk =
        new FrontDesk(
            authority.issue(Identity.MANAGER),
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            this);
  }

  @AfterEach
  void close() {
    desk.close();
  }

  @Test
  void introducesAnAgentThatCameFirstToItsOwnJobsCoordinator() throws Exception {
    try (var agent = dial(Role.WORKER, "a");
        var stranger = dial(Role.WORKER, "b");
        var coordinator = dial(Role.COORDINATOR, "a")) {
      agent.send(new ToManager.Locate(0, Optional.empty()));
      stranger.send(new ToManager.Locate(0, Optional.empty()));
      coordinator.send(new ToManager.Register(1, COORDINATOR));
      coordinator.send(REPORT);
      assertThat(coordinator.receive()).isInstanceOf(FromManager.Assignment.class);
      assertThat(agent.receive()).isEqualTo(new FromManager.Located(COORDINATOR));
      assertThat(reporters.take()).isEqualTo("a");
      stranger.giveUpAfter(Duration.ofMillis(200));
      assertThatThrownBy(stranger::receive).isInstanceOf(SocketTimeoutException.class);
    }
  }

  @ParameterizedTest
  @CsvSource({"WORKER, a, 1", "COORDINATOR, over, 1", "COORDINATOR, a, 2"})
  void refusesAnyoneButTheCurrentCoordinatorOfALiveJob(Role role, String job, int epoch)
      throws IOException {
    try (var link = dial(role, job)) {
      link.send(new ToManager.Register(epoch, COORDINATOR));
      link.send(REPORT);
      assertThat(link.receive()).isInstanceOf(FromManager.Refused.class);
      assertThat(desk.endpoint(job)).isEmpty();
      assertThat(reporters).isEmpty();
    }
  }

  @Test
  void refusesACertificateFromAnotherAuthority() {
    // It trusts the real authority, so that the refusal is the desk's.
    Identity coordinator = new Identity(Role.COORDINATOR, "a");
    Credential foreign = Authority.create().issue(coordinator);
    Credential forged =
        new Credential(
            foreign.key(), foreign.certificate(), authority.issue(coordinator).authority());
    assertThatThrownBy(() -> dial(forged, Identity.MANAGER)).isInstanceOf(IOException.class);
  }

  @Test
  void refusesAPeerWithNoCertificate() throws Exception {
    KeyStore trusted = KeyStore.getInstance("JKS");
    trusted.load(null, null);
    byte[] root = authority.issue(Identity.MANAGER).authority().array();
    trusted.setCertificateEntry(
        "authority",
        CertificateFactory.getInstance("X.509")
            .generateCertificate(new ByteArrayInputStream(root)));
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(trusted);
    SSLContext anonymous = SSLContext.getInstance("TLSv1.3");
    anonymous.init(new KeyManager[0], trust.getTrustManagers(), null);

    try (Socket socket =
        anonymous.getSocketFactory().createSocket(InetAddress.getLoopbackAddress(), desk.port())) {
      // The desk would begin with its protocol version.
      assertThatThrownBy(() -> new DataInputStream(socket.getInputStream()).readShort())
          .isInstanceOf(IOException.class);
    }
  }

  @Test
  void aCoordinatorSpeaksOnlyForTheJobInItsCertificate() throws Exception {
    try (var own = seated("a");
        var other = seated("b")) {
      other.send(REPORT);
      assertThat(reporters.take()).isEqualTo("b");

      desk.tell("a", 1, new FromManager.Committed(7));
      desk.tell("b", 1, new FromManager.Committed(8));
      assertThat(own.receive()).isEqualTo(new FromManager.Committed(7));
      assertThat(other.receive()).isEqualTo(new FromManager.Committed(8));
    }
  }

  @Test
  void aWorkerCannotReportBeforeOrAfterItHasLocated() throws Exception {
    try (var coordinator = seated("a");
        var blunt = dial(Role.WORKER, "a")) {
      blunt.send(REPORT);
      assertThat(blunt.receive()).isInstanceOf(FromManager.Refused.class);
      assertServed(coordinator);
    }
    try (var coordinator = seated("b");
        var sly = dial(Role.WORKER, "b")) {
      sly.send(new ToManager.Locate(0, Optional.empty()));
      sly.send(REPORT);
      assertThatThrownBy(() -> drain(sly)).isNotInstanceOf(SocketTimeoutException.class);
      assertServed(coordinator);
    }
    assertThat(reporters).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"7fffffff", "ffffffff", "00400001", "00000000", "000000017f", "00000004ffffffff"})
  void anOversizedOrMalformedFrameClosesOnlyItsOwnConnection(String frame) throws Exception {
    try (var bystander = seated("a");
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), desk.port())) {
      socket.setSoTimeout((int) FrontDesk.PATIENCE.dividedBy(2).toMillis());
      var session = new JdkTls(authority.issue(new Identity(Role.WORKER, "a"))).open(socket, true);
      DataOutputStream out = new DataOutputStream(session.out());
      DataInputStream in = new DataInputStream(session.in());
      out.writeShort(in.readUnsignedShort());
      out.write(HexFormat.of().parseHex(frame));
      out.flush();

      assertThatThrownBy(in::readByte)
          .isInstanceOf(IOException.class)
          .isNotInstanceOf(SocketTimeoutException.class);
      assertServed(bystander);
    }
  }

  @Test
  void passesOnWhatAnAgentCannotReach() throws Exception {
    try (var agent = dial(Role.WORKER, "a")) {
      agent.send(new ToManager.Locate(3, Optional.of(COORDINATOR)));
      assertThat(complaints.take()).isEqualTo("a 3 127.0.0.1:7");
    }
  }

  @Test
  void whatIsMeantForOneEpochReachesNoOther() throws Exception {
    try (var coordinator = seated("a")) {
      desk.tell("a", 2, new FromManager.Committed(1));
      assertServed(coordinator);
      assertThat(desk.endpoint("a", 2)).isEmpty();
    }
  }

  @Test
  void aManagerThatIsNoLongerInChargeNeitherCommitsNorRefuses() throws Exception {
    try (var coordinator = seated("a")) {
      inCharge = false;
      desk.tell("a", 1, new FromManager.Committed(1));
      coordinator.send(new ToManager.KeepAlive());
      assertThatThrownBy(coordinator::receive).isInstanceOf(IOException.class);
    }
    assertThatThrownBy(
            () -> {
              try (var late = dial(Role.COORDINATOR, "over")) {
                late.receive();
              }
            })
        .isInstanceOf(IOException.class);
  }

  @Test
  void closingHangsUpOnEveryone() throws Exception {
    try (var coordinator = seated("a")) {
      desk.close();
      assertThatThrownBy(coordinator::receive)
          .isInstanceOf(IOException.class)
          .isNotInstanceOf(SocketTimeoutException.class);
    }
  }

  @Test
  void aDiallerRefusesAPeerThatIsNotWhomItExpected() {
    Credential worker = authority.issue(new Identity(Role.WORKER, "a"));
    assertThatThrownBy(() -> dial(worker, new Identity(Role.COORDINATOR, "a")))
        .isInstanceOf(ProtocolException.class);
  }

  private Link<FromManager, ToManager> seated(String job) throws IOException {
    var link = dial(Role.COORDINATOR, job);
    link.giveUpAfter(FrontDesk.PATIENCE.dividedBy(2));
    link.send(new ToManager.Register(1, COORDINATOR));
    assertThat(link.receive()).isInstanceOf(FromManager.Assignment.class);
    assertServed(link);
    return link;
  }

  private static void assertServed(Link<FromManager, ToManager> coordinator) throws IOException {
    coordinator.send(new ToManager.KeepAlive());
    assertThat(coordinator.receive()).isEqualTo(new FromManager.Alive());
  }

  private static void drain(Link<FromManager, ToManager> link) throws IOException {
    while (true) {
      link.receive();
    }
  }

  @Override
  public void complained(String job, int worker, Endpoint unreachable) {
    complaints.add(job + " " + worker + " " + unreachable);
  }

  @Override
  public boolean isInCharge() {
    return inCharge;
  }

  private Link<FromManager, ToManager> dial(Role role, String job) throws IOException {
    return dial(authority.issue(new Identity(role, job)), Identity.MANAGER);
  }

  private Link<FromManager, ToManager> dial(Credential credential, Identity expected)
      throws IOException {
    return Link.dial(
        new Endpoint("127.0.0.1", desk.port()), new JdkTls(credential), Wires.RUNTIME, expected);
  }

  @Override
  public OptionalInt mostWorkers(String job) {
    return job.equals("over") ? OptionalInt.empty() : OptionalInt.of(1);
  }

  @Override
  public Optional<FromManager.Assignment> assign(String job, int epoch) {
    return Optional.of(new FromManager.Assignment(PLAN, Ledger.opening(PLAN), List.of()))
        .filter(unused -> epoch == 1);
  }

  @Override
  public void reported(String job, int epoch, ToManager.Report report) {
    reporters.add(job);
  }
}
