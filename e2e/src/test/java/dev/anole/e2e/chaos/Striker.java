package dev.anole.e2e.chaos;

import dev.anole.e2e.support.Faults;
import dev.anole.e2e.support.LocalCluster;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Operator;
import dev.anole.e2e.support.Pause;
import dev.anole.e2e.support.Placement;
import dev.anole.e2e.support.Tally;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Carries out blows. Each returns once its fault is over, with what it hit: a miss is empty. */
record Striker(Namespace namespace, Faults faults, List<Subject> subjects) {
  Optional<String> strike(Schedule.Blow blow) {
    try {
      return blow.job().isPresent()
          ? strikeJob(subjects.get(blow.job().getAsInt()), blow)
          : strikeCluster(blow);
    } catch (KubernetesClientException victimOrApiServerIsGone) {
      return Optional.empty();
    }
  }

  private Optional<String> strikeJob(Subject subject, Schedule.Blow blow) {
    if (!subject.isLive()) {
      return Optional.empty();
    }
    return switch (blow.kind()) {
      case RANK_KILLED ->
          pick(subject.tally.holders(), blow).filter(this::kill).map(Tally.Holder::worker);
      case ALL_PODS_LOST -> loseAllPods(subject);
      case SUSPENDED -> suspend(subject, blow.length());
      case LAUNCHER_DELETED, LAUNCHER_CUT -> strikePod(subject, subject.livePods("launcher"), blow);
      default -> strikePod(subject, subject.livePods("worker"), blow);
    };
  }

  private Optional<String> strikePod(Subject subject, List<Pod> candidates, Schedule.Blow blow) {
    return pick(candidates, blow)
        .filter(pod -> hurt(subject, pod, blow))
        .map(pod -> pod.getMetadata().getName());
  }

  private boolean hurt(Subject subject, Pod pod, Schedule.Blow blow) {
    var resource = Namespace.API.pods().resource(pod);
    return switch (blow.kind()) {
      case WORKER_DELETED -> !resource.delete().isEmpty();
      case WORKER_FORCE_DELETED -> !resource.withGracePeriod(0).delete().isEmpty();
      case LAUNCHER_DELETED ->
          !(blow.pick() % 2 == 0 ? resource.delete() : resource.withGracePeriod(0).delete())
              .isEmpty();
      case WORKER_EVICTED -> resource.evict();
      case AGENT_KILLED -> LocalCluster.signal(pod, "SIGKILL", LocalCluster.Reach.FIRST_PROCESS);
      case WORKER_FROZEN -> freeze(subject, pod, blow.length());
      case WORKER_CUT, LAUNCHER_CUT -> {
        hold(faults.cutPod(pod), blow.length());
        yield true;
      }
      default -> throw new IllegalArgumentException(blow + " is not aimed at a pod");
    };
  }

  private boolean kill(Tally.Holder rank) {
    return namespace
            .tryKubectl(
                "",
                "exec",
                "--request-timeout=5s",
                rank.worker(),
                "--",
                "sh",
                "-c",
                "kill -KILL " + rank.pid())
            .code()
        == 0;
  }

  private static boolean freeze(Subject subject, Pod pod, Duration length) {
    if (!LocalCluster.signal(pod, "SIGSTOP", LocalCluster.Reach.ALL_PROCESSES)) {
      return false;
    }
    Pause.of(length);
    subject.noteThawed(pod);
    // The pod may be gone by now.
    LocalCluster.signal(pod, "SIGCONT", LocalCluster.Reach.ALL_PROCESSES);
    return true;
  }

  private Optional<String> loseAllPods(Subject subject) {
    if (subject.livePods().isEmpty()) {
      return Optional.empty();
    }
    Namespace.API
        .pods()
        .inNamespace(namespace.name)
        .withLabel("mpi.anole.dev/job", subject.job.name())
        .withGracePeriod(0)
        .delete();
    subject.noteRestartDue();
    return Optional.of(subject.job.name());
  }

  private static Optional<String> suspend(Subject subject, Duration length) {
    subject.job.setSuspended(true);
    subject.noteRestartDue();
    Pause.of(length);
    Namespace.eventually().ignoreExceptions().untilAsserted(() -> subject.job.setSuspended(false));
    return Optional.of(subject.job.name());
  }

  private Optional<String> strikeCluster(Schedule.Blow blow) {
    List<Pod> pods =
        subjects.stream()
            .filter(Subject::isLive)
            .flatMap(subject -> subject.livePods().stream())
            .toList();
    // Only a node with a pod of a live job is worth hitting.
    Optional<String> node =
        pick(pods.stream().map(Placement::nodeOf).distinct().sorted().toList(), blow);
    return node.map(victim -> hurtCluster(victim, pods, blow));
  }

  private String hurtCluster(String node, List<Pod> pods, Schedule.Blow blow) {
    switch (blow.kind()) {
      case NODE_CUT -> hold(faults.cutNode(node), blow.length());
      case NODE_KILLED -> hold(faults.killNode(node), blow.length());
      case NODE_DRAINED -> {
        Faults.Fault cordon = faults.cordon(node);
        pods.stream()
            .filter(pod -> Placement.nodeOf(pod).equals(node))
            .forEach(Striker::evictIfThere);
        hold(cordon, blow.length());
      }
      case OPERATOR_KILLED -> {
        Operator.kill();
        return "the leader";
      }
      case API_STOPPED -> {
        hold(faults.stopApi(), blow.length());
        return "the API server";
      }
      default -> throw new IllegalArgumentException(blow + " is not aimed at the cluster");
    }
    return node;
  }

  private static void evictIfThere(Pod pod) {
    try {
      Namespace.API.pods().resource(pod).evict();
    } catch (KubernetesClientException e) {
      if (e.getCode() != HttpURLConnection.HTTP_NOT_FOUND) {
        throw e;
      }
    }
  }

  private static void hold(Faults.Fault fault, Duration length) {
    Pause.of(length);
    fault.end();
  }

  private static <T> Optional<T> pick(List<T> candidates, Schedule.Blow blow) {
    return candidates.isEmpty()
        ? Optional.empty()
        : Optional.of(candidates.get(blow.pick() % candidates.size()));
  }
}
