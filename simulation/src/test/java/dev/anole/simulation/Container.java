package dev.anole.simulation;

import dev.anole.operator.pods.ObservedPod;
import java.util.Optional;

/** The first process of a pod. */
abstract class Container extends Actor {
  final Schedule run;
  final Kubernetes.Sandbox sandbox;

  Container(Schedule run, Kubernetes.Sandbox sandbox) {
    super(run.clock, sandbox.node);
    this.run = run;
    this.sandbox = sandbox;
    clock.trace(this, "starts on " + node);
  }

  static Container start(Schedule run, Kubernetes.Sandbox sandbox) {
    return new ObservedPod(sandbox.pod).isLauncher()
        ? new SimulatedLauncher(run, sandbox)
        : new SimulatedAgent(run, sandbox);
  }

  /** SIGTERM. */
  abstract void terminate();

  public final void exit(int code) {
    end(code, code == 0 ? "Completed" : "Error");
  }

  final void end(int code, String reason) {
    if (alive) {
      clock.trace(this, "exits with " + code);
      die();
      sandbox.exited(code, reason);
    }
  }

  final Optional<String> variable(String name) {
    return sandbox.pod.getSpec().getContainers().getFirst().getEnv().stream()
        .filter(variable -> variable.getName().equals(name))
        .map(variable -> variable.getValue())
        .findFirst();
  }

  @Override
  public final String toString() {
    return sandbox.name();
  }
}
