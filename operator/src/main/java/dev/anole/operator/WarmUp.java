package dev.anole.operator;

import dev.anole.crds.JobPlans;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.operator.decide.Assignments;
import dev.anole.operator.decide.Decisions;
import dev.anole.operator.decide.Observation;
import dev.anole.operator.decide.Recollection;
import dev.anole.operator.decide.Statuses;
import dev.anole.operator.pods.Installation;
import dev.anole.operator.pods.JobObjects;
import dev.anole.operator.pods.JobPods;
import dev.anole.operator.pods.NamespaceRules;
import dev.anole.operator.pods.PodFactory;
import dev.anole.protocol.link.Authority;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.link.Identity;
import dev.anole.protocol.link.JdkTls;
import dev.anole.protocol.link.Link;
import dev.anole.protocol.link.Tls;
import dev.anole.protocol.manager.FromManager;
import dev.anole.protocol.manager.FrontDesk;
import dev.anole.protocol.manager.ToManager;
import dev.anole.protocol.manager.Wires;
import dev.anole.protocol.plan.JobPlan;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jboss.logging.Logger;

/**
 * Rehearses the start of a job, so that the first real one does not wait for class loading and for
 * interpreted cryptography. It changes nothing in the cluster.
 */
record WarmUp(Installation installation, Authority authority, KubernetesClient client)
    implements FrontDesk.Jobs {
  private static final int ROUNDS = 8;
  private static final String JOB =
      """
      {"apiVersion": "mpi.anole.dev/v1", "kind": "MPIJob",
       "metadata": {"name": "warm-up", "uid": "warm-up"},
       "spec": {"image": "none", "command": ["none"], "workers": 1, "slotsPerWorker": 4}}
      """;

  void run() {
    try (FrontDesk desk =
        new FrontDesk(
            authority.issue(Identity.MANAGER),
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            this)) {
      for (int round = 0; round < ROUNDS; round++) {
        MpiJob job = client.getKubernetesSerialization().unmarshal(JOB, MpiJob.class);
        job.getMetadata().setNamespace(installation.namespace());
        plan(job);
        client.resource(JobObjects.secret(job, authority)).dryRun().create();
        visit(desk);
      }
    } catch (IOException | KubernetesClientException e) {
      Logger.getLogger(WarmUp.class).warn("The warm-up failed, so the first job may start late", e);
    }
  }

  @Override
  public OptionalInt mostWorkers(String job) {
    return OptionalInt.empty();
  }

  @Override
  public Optional<FromManager.Assignment> assign(String job, int epoch) {
    return Optional.empty();
  }

  @Override
  public void reported(String job, int epoch, ToManager.Report report) {}

  private void plan(MpiJob job) {
    JobPlan plan = JobPlans.of(job);
    MpiJobStatus status =
        new Statuses(job, installation.runtimeImage(), Instant.now()).current(plan);
    PodFactory factory = new PodFactory(installation, job, plan, status.runtimeImage());
    List<Pod> pods =
        List.of(
            factory.launcher(1, NamespaceRules.NONE_KNOWN),
            factory.worker(
                plan.firstGrants().getFirst(), Optional.empty(), NamespaceRules.NONE_KNOWN));
    JobPods observed = new JobPods(job, pods);
    new Decisions(
            new Observation(
                job,
                plan,
                status,
                Optional.empty(),
                observed,
                Map.of(),
                Optional.empty(),
                Recollection.startingAt(Instant.now()),
                Instant.now()))
        .next();
    Wires.RUNTIME.incoming().encode(Assignments.of(plan, status, observed));
    job.setStatus(status);
    List.of(job, pods.getFirst(), pods.getLast(), Events.event(job, "", false, "", ""))
        .forEach(client.getKubernetesSerialization()::clone);
  }

  /** The desk refuses the unknown job, but only after a whole handshake. */
  private void visit(FrontDesk desk) throws IOException {
    Tls tls = new JdkTls(authority.issue(new Identity(Identity.Role.WORKER, "warm-up")));
    Endpoint address = new Endpoint(InetAddress.getLoopbackAddress().getHostAddress(), desk.port());
    try (var link = Link.dial(address, tls, Wires.RUNTIME, Identity.MANAGER)) {
      link.receive();
    }
  }
}
