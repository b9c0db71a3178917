package dev.anole.operator;

import dev.anole.crds.JobPlans;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.crds.Provisioning;
import dev.anole.operator.decide.Decision;
import dev.anole.operator.decide.Decisions;
import dev.anole.operator.decide.Observation;
import dev.anole.operator.decide.Recollection;
import dev.anole.operator.decide.Statuses;
import dev.anole.operator.pods.Installation;
import dev.anole.operator.pods.JobPods;
import dev.anole.operator.pods.NamespaceRules;
import dev.anole.operator.pods.PodFactory;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.Timeline;
import dev.anole.protocol.manager.ToManager.Report;
import dev.anole.protocol.plan.Grant;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Pool;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A job named heat and its pods, for a test to arrange. Objects are given as YAML's flow style. */
public final class Scene {
  public static final KubernetesSerialization JSON = new KubernetesSerialization();
  public static final Installation INSTALLATION =
      new Installation(
          "anole-system",
          new Endpoint("127.0.0.1", 7443),
          "anole/mpi-launcher:1",
          "IfNotPresent",
          List.of("anole-pull"),
          Set.of("anole/examples"));
  public static final String RUNNING = "running: {startedAt: '2027-01-01T12:00:00Z'}";
  public static final Endpoint COORDINATOR = new Endpoint("127.0.0.2", 4000);

  public MpiJob job;
  public final JobPlan plan;
  public final PodFactory factory;
  public final Map<String, Pod> pods = new HashMap<>();
  public final Map<String, String> mountFailures = new HashMap<>();
  public final List<Ledger.Loss> losses = new ArrayList<>();
  public Optional<Report> report = Optional.empty();
  public Instant now = Instant.parse("2027-01-01T12:00:00Z");
  public Optional<Endpoint> coordinator = Optional.empty();
  public Recollection memory = Recollection.startingAt(now);

  private static final String USUAL =
      "image: anole/examples:1, command: [heat], workers: 2, spares: 1";

  private final String spec;

  /** A job that has just been submitted. */
  public Scene(String spec) {
    this.spec = spec;
    job = parse(spec);
    plan = JobPlans.of(job);
    factory = new PodFactory(INSTALLATION, job, plan, INSTALLATION.runtimeImage());
  }

  /** Workers 0 and 1, and spare 2. */
  public static Scene submitted() {
    return submitted("");
  }

  public static Scene submitted(String moreSpec) {
    return new Scene(USUAL + ", " + moreSpec);
  }

  /** The same job, with all its pods running and its report stored. */
  public static Scene running() {
    return running("");
  }

  public static Scene running(String moreSpec) {
    Scene scene = submitted(moreSpec);
    scene.coordinator = Optional.of(COORDINATOR);
    scene.add(scene.factory.launcher(1, NamespaceRules.NONE_KNOWN));
    scene.plan.firstGrants().forEach(scene::add);
    List.copyOf(scene.pods.keySet()).forEach(name -> scene.setState(name, RUNNING));
    scene.pods.forEach((name, pod) -> pod.getSpec().setNodeName("node-of-" + name));
    scene.reports(3, joined(worker(0)), joined(worker(1)), joined(spare(2)));
    scene.store(Provisioning.NOTHING_PENDING);
    return scene;
  }

  public static Grant worker(int number) {
    return new Grant(number, Pool.DEFAULT_NAME, false, false);
  }

  public static Grant spare(int number) {
    return new Grant(number, Pool.DEFAULT_NAME, true, false);
  }

  public static Grant joined(Grant grant) {
    return new Grant(grant.number(), grant.pool(), grant.spare(), true);
  }

  /** Gives the job its first spec and these fields. */
  public void edit(String moreSpec) {
    job.setSpec(parse(spec.replaceFirst(", $", "") + ", " + moreSpec).getSpec());
    job.getMetadata().setGeneration(job.getMetadata().getGeneration() + 1);
  }

  public void pass(Duration time) {
    now = now.plus(time);
  }

  /** As a restart of the operator does. */
  public void forget() {
    report = Optional.empty();
    coordinator = Optional.empty();
    memory = Recollection.startingAt(now);
  }

  /** Decides, and stores and remembers the result as a pass would. No pod is touched. */
  public Decision act() {
    return act(decide());
  }

  public Decision act(Decision decision) {
    memory = memory.after(decision, now);
    switch (decision) {
      case Decision.Await _ -> {}
      case Decision.Provision next ->
          store(new Provisioning(next.launcherMissing(), 0, next.pending(), next.suspectNodes()));
      case Decision.Rest rest -> job.setStatus(rest.status());
      case Decision.End end -> turn(end.status());
      case Decision.Suspend suspend -> turn(suspend.status());
      case Decision.Resume resume -> turn(resume.status());
      case Decision.ReplaceLauncher next -> turn(next.status());
    }
    return decision;
  }

  private void turn(MpiJobStatus status) {
    job.setStatus(JSON.clone(status));
    report = Optional.empty();
    coordinator = Optional.empty();
  }

  private static MpiJob parse(String spec) {
    return JSON.unmarshal(
        "apiVersion: mpi.anole.dev/v1\nkind: MPIJob\nmetadata: {name: heat, namespace: lab, uid: uid-1, generation: 1}\nspec: {"
            + spec
            + "}",
        MpiJob.class);
  }

  public Pod add(Grant grant) {
    return add(factory.worker(grant, Optional.empty(), NamespaceRules.NONE_KNOWN));
  }

  public Pod add(Pod pod) {
    pods.put(pod.getMetadata().getName(), pod);
    return pod;
  }

  public void setStatus(String pod, String status) {
    pods.get(pod).setStatus(JSON.unmarshal("---\n{" + status + "}", PodStatus.class));
  }

  /** Sets the state of the pod's first container. */
  public void setState(String pod, String state) {
    String container = pods.get(pod).getSpec().getContainers().getFirst().getName();
    setStatus(
        pod,
        "phase: %s, containerStatuses: [{name: %s, image: an-image, state: {%s}}]"
            .formatted(state.startsWith("waiting") ? "Pending" : "Running", container, state));
  }

  public void loses(String worker) {
    losses.add(new Ledger.Loss(worker, "", "its agent died", false, 1, now));
  }

  public void reports(int nextWorker, Grant... workers) {
    report =
        Optional.of(
            new Report(
                1, ledger(Ledger.Phase.RUNNING, nextWorker, null), List.of(workers), List.of()));
  }

  public void reportsEnd(Ledger.Outcome outcome) {
    Ledger.Phase phase = outcome.succeeded() ? Ledger.Phase.SUCCEEDED : Ledger.Phase.FAILED;
    report = Optional.of(new Report(2, ledger(phase, 3, outcome), List.of(), List.of()));
  }

  public void store(Provisioning provisioning) {
    job.setStatus(statuses().running(observe().ledger(), provisioning, Optional.empty()));
  }

  public Statuses statuses() {
    return new Statuses(job, INSTALLATION.runtimeImage(), now);
  }

  public Observation observe() {
    MpiJobStatus status = statuses().current(plan);
    return new Observation(
        job,
        plan,
        status,
        report,
        new JobPods(job, pods.values()),
        mountFailures,
        coordinator,
        memory,
        now);
  }

  public Decision decide() {
    return new Decisions(observe()).next();
  }

  public Decision.Provision provision() {
    return (Decision.Provision) decide();
  }

  private Ledger ledger(Ledger.Phase phase, int nextWorker, Ledger.Outcome outcome) {
    return new Ledger(
        phase,
        1,
        0,
        nextWorker,
        0,
        0,
        0,
        0,
        List.copyOf(losses),
        Optional.empty(),
        Optional.ofNullable(outcome),
        Timeline.EMPTY,
        Ledger.Stdin.UNTOUCHED);
  }
}
