package dev.anole.e2e.support;

import static org.junit.jupiter.api.Assertions.assertAll;

import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.function.Executable;

/**
 * Hurts nodes, pods' networks and the API server, and restores the cluster however the test ends.
 * As a {@code @RegisterExtension} field it does so before the {@code @AfterEach} methods, because
 * closing a {@link Namespace} needs a whole cluster.
 */
public final class Faults implements AutoCloseable, AfterTestExecutionCallback {
  /** Under {@link #slowApi}, a request takes up to this long. */
  public static final Duration API_STALL = Duration.ofSeconds(3);

  private static final Duration API_BREATH = Duration.ofMillis(300);

  private final Deque<Fault> inForce = new ConcurrentLinkedDeque<>();
  private final Set<String> hurtNodes = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean apiWasStopped = new AtomicBoolean();

  /** A fault that lasts until it is ended. */
  public final class Fault {
    private final Runnable remedy;

    private Fault(Runnable remedy) {
      this.remedy = remedy;
    }

    public synchronized void end() {
      if (inForce.contains(this)) {
        remedy.run();
        inForce.remove(this);
      }
    }
  }

  /** Drops all its packets. Its processes run on. */
  public Fault cutNode(String node) {
    return onNode(node, "cut-node", "heal-node");
  }

  /** Powers it off. Peers get no FIN or RST. */
  public Fault killNode(String node) {
    return onNode(node, "kill-node", "start-node");
  }

  public Fault cordon(String node) {
    hurtNodes.add(node);
    return begin(() -> Nodes.setCordoned(node, true), () -> Nodes.setCordoned(node, false));
  }

  /** Drops all its packets. */
  public Fault cutPod(Pod pod) {
    String address = pod.getStatus().getPodIP();
    return onCluster(
        () -> LocalCluster.run("cut-pod", address), () -> LocalCluster.run("heal-pod", address));
  }

  /** Drops new connections to it, as a NetworkPolicy that denies ingress would. */
  public Fault blockDialsTo(Pod pod) {
    String address = pod.getStatus().getPodIP();
    return onCluster(
        () -> LocalCluster.run("block-pod", address), () -> LocalCluster.run("heal-pod", address));
  }

  /** Once it has ended, new pods may not start for two minutes, or until {@link #close}. */
  public Fault stopApi() {
    LocalCluster.assumeInUse();
    apiWasStopped.set(true);
    return onCluster(() -> LocalCluster.run("stop-api"), () -> LocalCluster.run("start-api"));
  }

  /** Keeps the API server frozen, but for a moment now and then. */
  public Fault slowApi() {
    LocalCluster.assumeInUse();
    AtomicBoolean slow = new AtomicBoolean(true);
    CompletableFuture<Void> stalling =
        CompletableFuture.runAsync(
            () -> {
              while (slow.get()) {
                LocalCluster.run("freeze-api");
                Pause.of(API_STALL);
                LocalCluster.run("thaw-api");
                Pause.of(API_BREATH);
              }
            },
            Thread::startVirtualThread);
    return begin(
        () -> {},
        () -> {
          slow.set(false);
          stalling.join();
        });
  }

  /** Ends all faults, the latest first, and waits until the nodes are usable. */
  @Override
  public void close() {
    List<Executable> steps = new ArrayList<>();
    inForce.forEach(fault -> steps.add(fault::end));
    if (apiWasStopped.getAndSet(false)) {
      steps.add(() -> LocalCluster.run("restart-watchers"));
    }
    hurtNodes.forEach(node -> steps.add(() -> Nodes.awaitUsable(node)));
    hurtNodes.clear();
    assertAll("restoring the cluster", steps);
  }

  @Override
  public void afterTestExecution(ExtensionContext context) {
    close();
  }

  private Fault onNode(String node, String hurt, String remedy) {
    LocalCluster.assumeInUse();
    hurtNodes.add(node);
    String number = LocalCluster.numberOf(node);
    return begin(() -> LocalCluster.run(hurt, number), () -> LocalCluster.run(remedy, number));
  }

  private Fault onCluster(Runnable hurt, Runnable remedy) {
    LocalCluster.assumeInUse();
    return begin(hurt, remedy);
  }

  private Fault begin(Runnable hurt, Runnable remedy) {
    Fault fault = new Fault(remedy);
    inForce.push(fault); // First, because a command that fails may have done half its work.
    hurt.run();
    return fault;
  }
}
