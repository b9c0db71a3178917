package dev.anole.client.doctor;

import static java.util.Objects.requireNonNullElse;

import dev.anole.client.Patience;
import dev.anole.client.Problem;
import dev.anole.client.Progress;
import dev.anole.client.connection.Cluster;
import dev.anole.client.job.Doors;
import dev.anole.client.job.JobState;
import dev.anole.client.job.Jobs;
import dev.anole.client.job.Pods;
import dev.anole.crds.JobNames;
import dev.anole.crds.MpiJob;
import dev.anole.crds.Site;
import dev.anole.crds.SiteConfigMap;
import dev.anole.protocol.files.Trouble;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether jobs can run in a namespace, by trying. It needs only the chart's user role.
 */
public final class Doctor {
  /** Long enough for a standby to take over. */
  private static final Duration OPERATOR_ANSWERS = Duration.ofSeconds(20);

  /** A kubelet tries a failed pull again after 10 s. */
  private static final Duration STUCK_FOR = Duration.ofSeconds(12);

  private static final int MOST_LOG_BYTES = 64 << 10;

  private final Cluster cluster;
  private final Jobs jobs;
  private final Duration timeout;
  private final Progress progress;
  private final Map<String, Check> checks = new HashMap<>();
  private @Nullable MpiJob probe;
  private boolean abandoned;

  /** {@code timeout} is for each of its two probes. */
  public Doctor(Cluster cluster, Duration timeout, Progress progress) {
    this.cluster = cluster;
    this.jobs = new Jobs(cluster);
    this.timeout = timeout;
    this.progress = progress;
  }

  /**
   * Makes every check. Call it once.
   *
   * @param image to try in place of the site's toolchain
   */
  public List<Check> examine(@Nullable String image) throws InterruptedException {
    try {
      Rights rights = Rights.of(cluster);
      add(Check.ok(Check.CLUSTER, cluster.server() + " answers, and accepts your credentials"));
      add(rights.check(cluster.namespace()));
      Optional<Site> site = installation();
      if (site.isPresent() && rights.allowProbes()) {
        probe(site.get(), requireNonNullElse(image, site.get().toolchainImage()));
      }
    } catch (Problem e) {
      add(Check.failed(Check.CLUSTER, e.getMessage(), fixFor(e)));
    } finally {
      abandon();
      progress.waiting("");
    }
    return Check.NAMES.stream()
        .map(name -> checks.getOrDefault(name, Check.skipped(name)))
        .toList();
  }

  /** Deletes the probe that is running, and lets no other start. Any thread may call it. */
  public synchronized void abandon() {
    abandoned = true;
    deleteProbe();
  }

  private static String fixFor(Problem problem) {
    return switch (problem.kind()) {
      case UNREACHABLE ->
          "check your network or VPN, and the kubeconfig's server; --context chooses another cluster";
      case NOT_LOGGED_IN -> "log in again, or get a new kubeconfig";
      default -> "check the namespace, and show this message to an administrator";
    };
  }

  /** Empty if there is no Anole. */
  private Optional<Site> installation() {
    if (cluster.call(api -> Optional.ofNullable(api.getApiGroup(MpiJob.GROUP))).isEmpty()) {
      add(
          Check.failed(
              Check.INSTALLATION,
              "the cluster has no MPIJob resource",
              "have an administrator run: helm install anole CHART --namespace anole-system --create-namespace"));
      return Optional.empty();
    }
    Optional<Site> site = jobs.publishedSite();
    add(
        site.map(
                known ->
                    Check.ok(
                        Check.INSTALLATION,
                        "Anole "
                            + known.version()
                            + ", with the flavours "
                            + String.join(", ", known.flavours().keySet())))
            .orElseGet(
                () ->
                    Check.warning(
                        Check.INSTALLATION,
                        "you cannot read the ConfigMap "
                            + SiteConfigMap.NAME
                            + ", so anole assumes the default images and knows no nodes",
                        "have an administrator upgrade the chart, and check its site.readers and watchNamespaces")));
    return site.or(() -> Optional.of(Site.DEFAULT));
  }

  private void probe(Site site, String image) throws InterruptedException {
    MpiJob store = start(Probes.store(image));
    if (!follow(store, "the operator", OPERATOR_ANSWERS, Trial::takenUp).takenUp()) {
      add(
          Check.failed(
              Check.OPERATOR,
              "no operator took a job up within " + OPERATOR_ANSWERS.toSeconds() + " s",
              "have an administrator check the pods in anole-system, and that the chart's watchNamespaces has "
                  + cluster.namespace()));
      return;
    }
    add(Check.ok(Check.OPERATOR, "it takes up the jobs of this namespace"));
    tryStore(store, site);
    tryMpi(start(Probes.mpi(image, timeout)), site, image);
  }

  private void tryStore(MpiJob job, Site site) throws InterruptedException {
    Doors doors = new Doors(jobs, job);
    Trial trial = follow(job, "a volume", timeout, any -> doors.isStoreRunning());
    if (!doors.isStoreRunning()) {
      add(Findings.storeFailed(trial));
      return;
    }
    String storageClass =
        Optional.ofNullable(site.storage())
            .map(Site.Storage::defaultClass)
            .map(name -> " of the class " + name)
            .orElse("");
    Check mounted = Check.ok(Check.STORAGE, "a store got a volume" + storageClass);
    // A store that cannot write ends before it opens its door.
    try {
      doors.store(progress).enter().close();
      add(mounted);
      add(Check.ok(Check.EXEC, "the API server carries a connection into a pod"));
    } catch (IOException | Problem e) {
      Trial later = follow(job, "the store", STUCK_FOR, any -> any.reason().equals("StoreFailed"));
      if (later.reason().equals("StoreFailed")) {
        add(Findings.storeFailed(later));
        return;
      }
      add(mounted);
      add(
          Check.failed(
              Check.EXEC,
              "cannot connect to a pod, as logs and files need: " + Trouble.describe(e),
              "you need get and create on pods/exec, and any proxy before the API server must pass WebSockets"));
    }
  }

  private void tryMpi(MpiJob job, Site site, String image) throws InterruptedException {
    Trial trial = follow(job, "two workers", timeout, Trial::ended);
    long nodes =
        site.nodes().stream()
            .filter(node -> node.ready() && node.schedulable() && node.taints().isEmpty())
            .count();
    Findings.ofMpi(image, trial, logOf(jobs.refresh(job)), nodes).forEach(this::add);
  }

  /**
   * The kubelet may not have written the last lines, nor said that the pod runs, before it ends.
   */
  private String logOf(MpiJob job) throws InterruptedException {
    JobState state = new JobState(job);
    Doors doors = new Doors(jobs, job);
    Patience patience = new Patience();
    while (state.hasEnded()
        && doors.launcherPod(state.epoch()).filter(pod -> !Pods.hasEnded(pod)).isPresent()
        && !patience.hasLasted(STUCK_FOR)) {
      patience.pause();
    }
    return doors
        .launcherPod(state.epoch())
        .filter(pod -> !Pods.isPending(pod))
        .map(
            pod ->
                cluster.call(
                    api ->
                        api.pods()
                            .resource(pod)
                            .inContainer(JobNames.LAUNCHER_CONTAINER)
                            .limitBytes(MOST_LOG_BYTES)
                            .getLog()))
        .orElse("");
  }

  /** Also returns when the probe has ended, is stuck or is out of time. */
  private Trial follow(MpiJob job, String what, Duration atMost, Predicate<Trial> done)
      throws InterruptedException {
    Patience patience = new Patience();
    Patience stuck = new Patience();
    while (true) {
      Trial trial = Trial.of(jobs.refresh(job));
      if (!trial.isStuck()) {
        stuck.restart();
      }
      if (trial.ended()
          || done.test(trial)
          || patience.hasLasted(atMost)
          || stuck.hasLasted(STUCK_FOR)) {
        return trial;
      }
      progress.waiting("waiting for " + what);
      patience.pause();
    }
  }

  /** The last one goes first, so that it holds no quota. */
  private synchronized MpiJob start(MpiJob job) {
    deleteProbe();
    if (abandoned) {
      throw Problem.failed("the checks were interrupted");
    }
    probe = cluster.call(api -> api.resource(job).create());
    return probe;
  }

  private void deleteProbe() {
    MpiJob job = probe;
    probe = null;
    if (job == null) {
      return;
    }
    boolean interrupted = Thread.interrupted(); // It would fail the request.
    try {
      jobs.delete(job);
    } catch (Problem e) {
      progress.note(
          "cannot delete "
              + job.getMetadata().getName()
              + ", which will delete itself: "
              + e.getMessage());
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void add(Check check) {
    checks.put(check.name(), check);
  }
}
