package dev.anole.operator;

import dev.anole.operator.site.SitePublisher;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.Operator;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.locks.LockSupport;
import org.jboss.logging.Logger;

/**
 * A replica's life: it starts, stands by, and serves for as many terms as it wins. No trouble with
 * the API server ends the process, since the kubelet would then restart it ever more slowly.
 */
@Singleton
final class Lifecycle {
  private static final Logger LOG = Logger.getLogger(Lifecycle.class);
  private static final Duration CAMPAIGN_PAUSE = Duration.ofMillis(500);
  private static final Duration SERVICE_PAUSE = Duration.ofMillis(50);
  private static final Duration PAUSE_AFTER_ERROR = Duration.ofMillis(500);

  /** A deposed leader's last request may arrive late, and take the label back. */
  private static final Duration ROUTE_CHECK = Duration.ofSeconds(5);

  private static final Duration SITE_CHECK = Duration.ofSeconds(10);

  private interface Step {
    void run() throws IOException;
  }

  private final JobPass.Edges edges;
  private final AuthorityStore authority;
  private final KubernetesClient client;
  private final Operator operator;
  private final Replicas replicas;
  private final SitePublisher site;
  private final Election election;
  private final Thread campaigner;
  private final Thread server;
  private final Thread publisher;
  private volatile boolean prepared;
  private volatile boolean stopping;
  private OptionalLong serving = OptionalLong.empty();

  Lifecycle(
      JobPass.Edges edges,
      AuthorityStore authority,
      KubernetesClient client,
      Operator operator,
      Replicas replicas,
      SitePublisher site,
      OperatorConfig config) {
    this.edges = edges;
    this.authority = authority;
    this.client = client;
    this.operator = operator;
    this.replicas = replicas;
    this.site = site;
    election = new Election(replicas, config.lease(), config.pod(), System::nanoTime);
    campaigner = loop("keep track of the Lease", CAMPAIGN_PAUSE, this::campaign);
    server = loop("serve jobs", SERVICE_PAUSE, this::serve);
    publisher = loop("publish the site", SITE_CHECK, this::publish);
  }

  void start(@Observes StartupEvent event) {
    campaigner.start();
    server.start();
    publisher.start();
    loop("point the Service at the leader", ROUTE_CHECK, this::route).start();
  }

  void stop(@Observes ShutdownEvent event) throws InterruptedException {
    stopping = true;
    edges.desk().close();
    LockSupport.unpark(campaigner);
    campaigner.join();
    try {
      election.resign();
    } catch (RuntimeException e) {
      LOG.warn("Cannot give the Lease up, so it must run out: " + e.getMessage());
    }
  }

  private void campaign() {
    if (prepared) {
      election.campaign();
    }
  }

  private void serve() throws IOException {
    if (!prepared) {
      new WarmUp(edges.installation(), authority.get(), client).run();
      operator.start(); // The readiness probe goes by this.
      prepared = true;
    }
    OptionalLong term = election.term();
    if (term.equals(serving)) {
      return;
    }
    if (serving.isPresent()) {
      LOG.warn("No longer the leader");
      edges.desk().close();
      serving = OptionalLong.empty();
    }
    if (term.isPresent()) {
      // The label takes longer to have an effect than the rest, and a refused job dials again.
      replicas.routeJobsHere();
      edges.caches().refresh();
      edges.desk().open(authority.get(), () -> !stopping && election.term().equals(term));
      serving = term;
      LockSupport.unpark(publisher);
      LOG.info("Now the leader");
    }
  }

  private void publish() throws IOException {
    if (edges.desk().isInCharge()) {
      site.publish(edges.caches().jobs().map(StatusStore::phaseOf).toList());
    }
  }

  private void route() {
    if (edges.desk().isInCharge()) {
      replicas.routeJobsHere();
    }
  }

  /** Repeats a step until the process stops, and logs each new kind of failure once. */
  private Thread loop(String task, Duration pause, Step step) {
    return Thread.ofPlatform()
        .daemon()
        .name(task)
        .unstarted(
            () -> {
              String lastProblem = "";
              while (!stopping) {
                try {
                  step.run();
                  lastProblem = "";
                } catch (IOException | RuntimeException e) {
                  if (!e.toString().equals(lastProblem)) {
                    LOG.warn("Cannot " + task + "; trying again", e);
                  }
                  lastProblem = e.toString();
                  LockSupport.parkNanos(PAUSE_AFTER_ERROR.toNanos());
                }
                if (!stopping) {
                  LockSupport.parkNanos(pause.toNanos());
                }
              }
            });
  }
}
