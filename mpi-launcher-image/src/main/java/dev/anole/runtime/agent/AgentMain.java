package dev.anole.runtime.agent;

import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.link.Tls;
import dev.anole.protocol.manager.RuntimeEnvironment;
import dev.anole.runtime.os.MemoryLimits;
import dev.anole.runtime.startup.Daemons;
import dev.anole.runtime.startup.Settings;
import java.io.IOException;
import java.net.ServerSocket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/** A worker's first process. */
public final class AgentMain {
  private AgentMain() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Daemons.dieTogether();
    int worker = Integer.parseInt(Settings.required(RuntimeEnvironment.WORKER));
    // Never accepted from: it is there to refuse connections once this process is dead.
    try (ServerSocket probe = new ServerSocket()) {
      probe.bind(Settings.listenAddress());
      serve(worker, probe.getLocalPort());
    }
  }

  private static void serve(int worker, int probePort) throws IOException, InterruptedException {
    Uplink uplink = new Uplink(worker);
    CompletableFuture<Tls> credentials = new CompletableFuture<>();
    CompletableFuture<Agent> ready = new CompletableFuture<>();
    // Dialling overlaps with loading libpmix; each takes a good part of the start.
    Daemons.start(
        "uplink",
        () -> {
          Tls tls = Settings.tls();
          credentials.complete(tls);
          uplink.run(tls, Settings.optional(RuntimeEnvironment.COORDINATOR).map(Endpoint::parse));

          ready.join().dismissed();
        });
    MemoryLimits.allowAllLocking();
    Agent agent = new Agent(worker, probePort, credentials, uplink::localHost);
    ready.complete(agent);
    Semaphore ended = new Semaphore(0);
    // This runs on SIGTERM, which is how a pod's deletion arrives.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  agent.evicted();
                  ended.acquireUninterruptibly();
                }));
    Daemons.tether(agent::dismissed);
    uplink.carry(agent.session());
    agent.run();
    ended.release();
    System.exit(0);
  }
}
