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
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
  void aDiallerRefusesAPeerThatIsNotWhomItExpected() {
    Credential worker = authority.issue(new Identity(Role.WORKER, "a"));
    assertThatThrownBy(() -> dial(worker, new Identity(Role.COORDINATOR, "a")))
        .isInstanceOf(ProtocolException.class);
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
