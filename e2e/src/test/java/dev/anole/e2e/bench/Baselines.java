package dev.anole.e2e.bench;

import static java.util.stream.Collectors.joining;

import dev.anole.e2e.support.Namespace;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Manifests to measure Anole against. They use the same images and MPI settings, and the same
 * savings: no service-account volume and no service links.
 */
@SuppressWarnings("InlineFormatString") // Named templates read better than long ones in place.
final class Baselines {
  private static final String POD =
      """
      ---
      apiVersion: v1
      kind: Pod
      metadata: {name: %1$s, labels: {job: %2$s}}
      spec:
        hostname: %1$s
        subdomain: %2$s
        restartPolicy: Never
        automountServiceAccountToken: false
        enableServiceLinks: false
        terminationGracePeriodSeconds: 0
        dnsConfig: {searches: [%2$s.%3$s.svc.cluster.local]}
        containers:
        - name: main
          image: %4$s
          securityContext: {runAsUser: 0}
          command: [bash, -c, '%5$s']
      """;

  private static final String SERVICE =
      """
      apiVersion: v1
      kind: Service
      metadata: {name: %1$s}
      spec: {clusterIP: None, publishNotReadyAddresses: true, selector: {job: %1$s}}
      """;

  /** It starts mpirun as soon as every sshd answers, which no operator does sooner. */
  private static final String LAUNCH =
      "for host in %s; do until (: </dev/tcp/$host/22) 2>/dev/null; do sleep 0.05; done; done;"
          + " exec mpirun --allow-run-as-root --prefix /opt/mpi --prtemca plm_ssh_no_tree_spawn 1"
          + " --bind-to none --mca mpi_yield_when_idle 1 -x PATH --host %s %s";

  private Baselines() {}

  static List<String> workers(String job, int count) {
    return IntStream.range(0, count).mapToObj(i -> job + "-worker-" + i).toList();
  }

  /** The classic job: a launcher named JOB-launcher runs mpirun over ssh. */
  static String overSsh(
      Namespace namespace, String job, String image, int workers, int slots, String command) {
    List<String> hosts = workers(job, workers);
    String launch =
        LAUNCH.formatted(
            String.join(" ", hosts),
            hosts.stream().map(host -> host + ":" + slots).collect(joining(",")),
            command);
    return SERVICE.formatted(job)
        + pods(namespace, job, image, hosts, "exec /usr/sbin/sshd -De")
        + pods(namespace, job, image, List.of(job + "-launcher"), launch);
  }

  static String pods(
      Namespace namespace, String job, String image, List<String> names, String script) {
    return names.stream()
        .map(name -> POD.formatted(name, job, namespace.name, image, script))
        .collect(joining());
  }
}
