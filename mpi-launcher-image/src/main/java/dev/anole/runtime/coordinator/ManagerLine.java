package dev.anole.runtime.coordinator;

import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.link.Identity;
import dev.anole.protocol.link.Link;
import dev.anole.protocol.link.Tls;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.FrontDesk;
import dev.anole.protocol.manager.ToManager;
import dev.anole.protocol.manager.Wires;
import dev.anole.protocol.plan.Limits;
import dev.anole.runtime.startup.Daemons;
import dev.anole.runtime.startup.Redial;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The coordinator's connection to its resource manager, redialled for as long as it takes. */
final class ManagerLine {
  private final Endpoint manager;
  private final Tls tls;
  private final int epoch;
  private final int agentPort;
  private final Consumer<String> log;
  private final Consumer<FromManager> receiver;
  private @Nullable Link<FromManager, ToManager> link;
  private ToManager.@Nullable Report latest;

  /** Reports within this time of one another are sent as one, the last. */
  private static final Duration REPORT_SPACING = Duration.ofMillis(5);

  /** A manager that has moved to another node leaves its old connections silent. */
  private static final Duration LEAST_PATIENCE = Duration.ofSeconds(3);

  private boolean unsent;
  private Duration pulse = FrontDesk.pulse(Limits.DEFAULT);

  ManagerLine(
      Endpoint manager,
      Tls tls,
      int epoch,
      int agentPort,
      Consumer<FromManager> receiver,
      Consumer<String> log) {
    this.log = log;
    this.manager = manager;
    this.tls = tls;
    this.epoch = epoch;
    this.agentPort = agentPort;
    this.receiver = receiver;
  }

  void start() {
    Daemons.start("manager-reader", this::stayConnected);
    Daemons.start("manager-reporter", this::keepReporting);
  }

  synchronized void report(ToManager.Report report) {
    latest = report;
    unsent = true;
    notifyAll();
  }

  private void stayConnected() throws InterruptedException {
    Redial redial = new Redial(log);
    while (true) {
      try (Link<FromManager, ToManager> fresh =
          Link.dial(manager, tls, Wires.RUNTIME, Identity.MANAGER)) {
        fresh.giveUpAfter(FrontDesk.PATIENCE);
        // The address that reaches the manager is the one on the job's own network.
        fresh.send(new ToManager.Register(epoch, new Endpoint(fresh.localHost(), agentPort)));
        use(fresh);
        while (true) {
          FromManager message = fresh.receive();
          if (message instanceof FromManager.Assignment assignment) {
            keepPace(fresh, FrontDesk.pulse(assignment.plan().limits()));
          }
          receiver.accept(message);
          redial.succeeded();
        }
      } catch (IOException e) {
        redial.failed("the resource manager at " + manager, e);
      }
    }
  }

  private synchronized void use(Link<FromManager, ToManager> fresh) {
    link = fresh;
    unsent = latest != null;
    notifyAll();
  }

  private synchronized void keepPace(Link<FromManager, ToManager> current, Duration pace)
      throws IOException {
    pulse = pace;
    current.giveUpAfter(Collections.max(List.of(pace.multipliedBy(2), LEAST_PATIENCE)));
    notifyAll();
  }

  private void keepReporting() throws InterruptedException {
    while (true) {
      sendNext();
      Thread.sleep(REPORT_SPACING);
    }
  }

  @SuppressWarnings("WaitNotInLoop") // Waking early only sends a needless keep-alive.
  private synchronized void sendNext() throws InterruptedException {
    if (!unsent) {
      wait(pulse.toMillis());
    }
    if (link != null) {
      link.send(unsent && latest != null ? latest : new ToManager.KeepAlive());
    }
    unsent = false;
  }
}
