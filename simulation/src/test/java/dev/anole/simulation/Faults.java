package dev.anole.simulation;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What goes wrong in a schedule: at any time, just after another fault, or amid a burst of orders.
 */
final class Faults {
  private enum Kind {
    KILL_AGENT,
    KILL_RANK,
    DELETE_WORKER,
    EVICT_WORKER,
    FREEZE_WORKER,
    DELETE_ALL,
    DRAIN_NODE,
    CUT_NODE,
    KILL_NODE,
    FREEZE_NODE,
    SUSPEND,

    KILL_LAUNCHER,
    DELETE_LAUNCHER,
    FREEZE_LAUNCHER,
    DROP_CONNECTION,
    RESTART_OPERATOR,
    STOP_API_SERVER,
    FILL_CLUSTER
  }

  /** No rank may be the worse for these. */
  private static final Set<Kind> HARMLESS = EnumSet.range(Kind.KILL_LAUNCHER, Kind.FILL_CLUSTER);

  /** One launcher in a row fewer than the operator bears. */
  private static final int MOST_FAULTS = 4;

  private final Schedule run;
  private final Clock clock;
  private final Kubernetes cluster;
  private final Set<Kubernetes.Sandbox> hit = new HashSet<>();
  private final Set<Kind> struck = EnumSet.noneOf(Kind.class);
  private final boolean sparesRanks;
  private int left;
  private int ordersUntilNext = -1;

  Faults(Schedule run) {
    this.run = run;
    clock = run.clock;
    cluster = run.cluster;
    left = clock.between(0, MOST_FAULTS);
    sparesRanks = clock.chance(20);
  }

  void begin() {
    if (left-- <= 0) {
      return;
    }
    switch (clock.between(0, 3)) {
      case 0 -> clock.after(clock.between(0, 15_000), this::strike);
      case 1 ->
          clock.after(
              struck.isEmpty() ? clock.between(1000, 6000) : clock.between(0, 100), this::strike);
      default -> ordersUntilNext = clock.between(0, 8 * run.plan.ranks());
    }
  }

  void orderSent() {
    if (ordersUntilNext-- == 0) {
      clock.after(0, this::strike);
    }
  }

  /** Between creating pods and storing that it has. */
  boolean crashesTheOperatorNow() {
    boolean crashes = !struck.isEmpty() && clock.chance(5);
    if (crashes) {
      restartOperator(clock.between(100, 3000));
    }
    return crashes;
  }

  boolean hasHit(Kubernetes.Sandbox pod) {
    return hit.contains(pod);
  }

  boolean hasHurtRanks() {
    return !HARMLESS.containsAll(struck);
  }

  boolean hasKilledAnAgent() {
    return struck.contains(Kind.KILL_AGENT);
  }

  boolean hasKilledARank() {
    return struck.contains(Kind.KILL_RANK);
  }

  private void strike() {
    List<Kind> kinds = List.copyOf(sparesRanks ? HARMLESS : EnumSet.allOf(Kind.class));
    Kind kind = clock.chance(20) ? Kind.KILL_LAUNCHER : clock.pick(kinds);
    if (!run.hasEnded()) {
      clock.trace("FAULT", kind);
      struck.add(kind);
      inflict(kind);
      begin();
    }
  }

  private void inflict(Kind kind) {
    switch (kind) {
      case KILL_AGENT -> any(SimulatedAgent.class, agent -> agent.exit(137));
      case KILL_RANK ->
          any(SimulatedAgent.class, agent -> List.copyOf(agent.ranks).forEach(SimulatedRank::kill));
      case DELETE_WORKER -> any(SimulatedAgent.class, this::delete);
      case EVICT_WORKER ->
          any(SimulatedAgent.class, agent -> byApi(() -> cluster.evict(agent.sandbox.name())));
      case FREEZE_WORKER ->
          any(SimulatedAgent.class, agent -> agent.frozenUntil = freeze(agent.frozenUntil));
      case DELETE_ALL ->
          byApi(
              () -> List.copyOf(cluster.pods.keySet()).forEach(name -> cluster.delete(name, true)));
      case DRAIN_NODE ->
          onAHealthyNode(node -> byApi(() -> on(node).forEach(pod -> cluster.evict(pod.name()))));
      case CUT_NODE ->
          onAHealthyNode(
              node -> {
                node.cut = true;
                silence(node, outage(), () -> node.cut = false);
              });
      case KILL_NODE ->
          onAHealthyNode(
              node -> {
                node.off = true;
                on(node).stream()
                    .filter(Kubernetes.Sandbox::runs)
                    .forEach(pod -> pod.container.end(255, "Unknown"));
                silence(node, outage(), () -> node.off = false);
              });
      case FREEZE_NODE ->
          onAHealthyNode(
              node -> {
                node.frozenUntil = freeze(0);
                silence(node, node.frozenUntil - clock.now(), () -> {});
              });
      case SUSPEND ->
          byApi(
              () -> {
                run.setSuspended(true);
                clock.after(clock.between(0, 20_000), () -> run.setSuspended(false));
              });
      case KILL_LAUNCHER -> any(SimulatedLauncher.class, launcher -> launcher.exit(137));
      case DELETE_LAUNCHER -> any(SimulatedLauncher.class, this::delete);
      case FREEZE_LAUNCHER ->
          any(SimulatedLauncher.class, launcher -> launcher.frozenUntil = clock.now() + outage());
      case DROP_CONNECTION ->
          any(Container.class, container -> List.copyOf(container.lines).forEach(Line::fail));
      case RESTART_OPERATOR -> restartOperator(clock.between(100, 15_000));
      case STOP_API_SERVER -> {
        cluster.apiUp = false;
        clock.after(clock.between(1000, 60_000), () -> cluster.apiUp = true);
      }
      case FILL_CLUSTER -> {
        cluster.hasCapacity = false;
        clock.after(outage(), () -> cluster.hasCapacity = true);
      }
    }
  }

  private int outage() {
    return clock.chance(5) ? clock.between(300_000, 500_000) : clock.between(100, 30_000);
  }

  /**
   * Returns when the thaw comes. At that moment, every agent's heartbeat is the first thing due.
   */
  private long freeze(long frozenUntil) {
    long thaw = Math.max(frozenUntil, clock.now() + outage());
    clock.after(
        thaw - clock.now() - 1,
        () -> {
          for (Kubernetes.Sandbox pod : cluster.sandboxes.values()) {
            if (pod.container instanceof SimulatedAgent agent
                && Math.max(agent.frozenUntil, agent.node.frozenUntil) == thaw) {
              agent.thawed();
            }
          }
        });
    return thaw;
  }

  private void silence(Node node, long millis, Runnable recovery) {
    cluster.silence(node);
    clock.after(
        millis,
        () -> {
          clock.trace("FAULT", node + " is back");
          node.silentSince = 0;
          recovery.run();
        });
  }

  private void restartOperator(int downMillis) {
    if (run.operator.alive) {
      run.operator.die();
      clock.after(downMillis, () -> run.operator = new SimulatedOperator(run));
    }
  }

  private void delete(Container victim) {
    byApi(() -> cluster.delete(victim.sandbox.name(), clock.chance(50)));
  }

  private void byApi(Runnable request) {
    if (cluster.apiUp) {
      request.run();
    }
  }

  private List<Kubernetes.Sandbox> on(Node node) {
    return cluster.sandboxes.values().stream().filter(pod -> node.equals(pod.node)).toList();
  }

  private void onAHealthyNode(Consumer<Node> fault) {
    Node node = clock.pick(cluster.nodes);
    if (node.silentSince == 0) {
      clock.trace("FAULT", "on " + node);
      fault.accept(node);
    }
  }

  private <T extends Container> void any(Class<T> kind, Consumer<T> fault) {
    List<T> running =
        cluster.sandboxes.values().stream()
            .filter(Kubernetes.Sandbox::runs)
            .map(pod -> pod.container)
            .filter(kind::isInstance)
            .map(kind::cast)
            .toList();
    if (!running.isEmpty()) {
      T victim = clock.pick(running);
      clock.trace("FAULT", "on " + victim);
      hit.add(victim.sandbox);
      fault.accept(victim);
    }
  }
}
