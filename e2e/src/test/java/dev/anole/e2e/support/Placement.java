package dev.anole.e2e.support;

import io.fabric8.kubernetes.api.model.Pod;

/** Fields of a manifest, in YAML's flow style, that put pods on chosen nodes. */
public final class Placement {
  private Placement() {}

  /** For a pod or a launcher, and for all their successors. */
  public static String on(String node) {
    return "nodeSelector: {kubernetes.io/hostname: %s}".formatted(node);
  }

  /** The same, but anywhere else. */
  public static String off(String node) {
    return "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: NotIn, values: [%s]}]}]}}}"
        .formatted(node);
  }

  /** Draws a pod or a launcher to the node as strongly as a wish can. */
  public static String preferablyOn(String node) {
    return "affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100, preference: {matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [%s]}]}}]}}"
        .formatted(node);
  }

  /**
   * Spreads a job's workers over the nodes. It is only a wish, and one that draws a replacement to
   * the node of the worker that was lost.
   */
  public static String spread(String job) {
    return "topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {mpi.anole.dev/job: %s, mpi.anole.dev/role: worker}}}]"
        .formatted(job);
  }

  public static String nodeOf(Pod pod) {
    return pod.getSpec().getNodeName();
  }
}
