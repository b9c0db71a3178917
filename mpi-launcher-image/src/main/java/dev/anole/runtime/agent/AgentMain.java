package dev.anole.runtime.agent;

import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.manager.RuntimeEnvironment;
import dev.anole.runtime.startup.Daemons;
import dev.anole.runtime.startup.Settings;
import java.io.IOException;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A worker's first process. */
public final class AgentMain {
  /** Covers the ranks' grace and the farewell, when the coordinator cannot be reached. */
  private static final Duration LONGEST_GOODBYE = Duration.ofSeconds(4);

  private AgentMain() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Daemons.dieTogether();
    int worker = Integer.parseInt(Settings.required(RuntimeEnvironment.WORKER));
    // Never accepted from: it is there to refuse connections once this process is dead.
    try (ServerSocket probe = new ServerSocket()) {
      probe.bind(Settings.listenAddress());
      serve(worker, new Uplink(worker, probe.getLocalPort()));
    }
  }

  private static void serve(int worker, Uplink uplink) throws IOException, InterruptedException {
    // Dialling overlaps with loading libpmix; each takes a good part of the start.
    Daemons.start(
        "uplink",
        () ->
            uplink.run(
                Settings.tls(),
                Settings.manager(),
                Settings.optional(RuntimeEnvironment.COORDINATOR).map(Endpoint::parse)));

    Agent agent = new Agent(worker, Settings.required(RuntimeEnvironment.WORKER_NAME), uplink);
    CountDownLatch ended = new CountDownLatch(1);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> sayGoodbye(agent, ended)));
    Daemons.tether(agent::dismissed);
    uplink.deliverTo(agent);
    agent.run();
    ended.countDown();
    System.exit(0);
  }

  /** Runs on SIGTERM, which is how a pod's deletion arrives. */
  private static void sayGoodbye(Agent agent, CountDownLatch ended) {
    agent.leaveSoon();
    try {
      if (!ended.await(LONGEST_GOODBYE.toMillis(), TimeUnit.MILLISECONDS)) {
        System.err.println("anole: leaving without an answer from the coordinator");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
