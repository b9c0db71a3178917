package dev.anole.client.doctor;

import dev.anole.client.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns what the probes came to into checks. */
final class Findings {
  private static final Pattern RANK =
      Pattern.compile("probe: node=(\\S*) memlock=(-?\\d{1,18}) adapters=(\\d{1,9})");
  private static final Pattern REACHED = Pattern.compile("probe: reached");
  private static final Pattern TRANSPORT =
      Pattern.compile("off-host: +(?:all|most) connections are (.+)");
  private static final int RANKS = 2;
  private static final int LINES_QUOTED = 3;

  private static final String FIX_IMAGE =
      "check the image's name, and push it to a registry that the nodes reach; a private one needs a pull secret in this namespace (the chart's image.jobPullSecrets)";
  private static final String FIX_NETWORK =
      "a job's pods must reach one another on every port, and the operator on 7443: have an administrator set the chart's networkPolicy.enabled, and check the firewalls and the MTU between the nodes";

  private Findings() {}

  /** Of a store that has not started. */
  static Check storeFailed(Trial trial) {
    return Check.failed(
        Check.STORAGE,
        trial.reason().equals("DependencyMissing")
            ? "the store's pod did not start in time"
            : trial.message(),
        switch (trial.reason()) {
          case "NoStorage", "VolumeUnavailable", "StoreFailed" ->
              "have an administrator set the chart's store.storageClassName to a class whose provisioner works, or name a claim of your own in store.claimName";
          default -> fixFor(trial);
        });
  }

  /**
   * Of the MPI probe. A check that it never came to is left out.
   *
   * @param nodes how many could take a pod; 0 if that is not known
   */
  static List<Check> ofMpi(String image, Trial trial, String log, long nodes) {
    if (trial.lacksAnImage()) {
      return List.of(Check.failed(Check.IMAGES, trial.message(), FIX_IMAGE));
    } else if (trial.reason().equals("PreHookFailed")) {
      return List.of(
          Check.failed(
              Check.IMAGES,
              image + " cannot compile an MPI program: " + endOf(log),
              "use an image that has mpicc and a C compiler, such as anole/toolchain"));
    } else if (trial.isCutOff()) {
      return List.of(Check.failed(Check.NETWORK, trial.message(), FIX_NETWORK));
    }
    List<MatchResult> ranks = RANK.matcher(log).results().toList();
    if (ranks.size() < RANKS) {
      return List.of(
          Check.failed(
              Check.PODS, "the probe's ranks did not start: " + trial.message(), fixFor(trial)));
    }
    boolean rdma = ranks.stream().anyMatch(rank -> Integer.parseInt(rank.group(3)) > 0);
    List<Check> checks = new ArrayList<>();
    checks.add(
        Check.ok(
            Check.IMAGES, "the launcher's image runs, and " + image + " compiles an MPI program"));
    checks.add(Check.ok(Check.PODS, "a launcher and two workers were admitted and started"));
    checks.add(memlock(ranks, rdma));
    if (REACHED.matcher(log).results().count() < RANKS || !trial.reason().equals("Completed")) {
      checks.add(
          Check.failed(
              Check.NETWORK,
              "two ranks did not complete an exchange of 1 MiB: " + endOf(log),
              FIX_NETWORK));
    } else {
      checks.add(
          network(ranks.stream().map(rank -> rank.group(1)).distinct().sorted().toList(), nodes));
      checks.add(transport(log, rdma));
    }
    return checks;
  }

  private static Check network(List<String> used, long nodes) {
    String finding = "two pods exchanged 1 MiB, on " + String.join(" and ", used);
    return used.size() == 1 && nodes != 1
        ? Check.warning(
            Check.NETWORK,
            finding + " alone, so the network between nodes was not tried",
            "run this again when a second node has room")
        : Check.ok(Check.NETWORK, finding);
  }

  private static Check memlock(List<MatchResult> ranks, boolean rdma) {
    OptionalLong limit =
        ranks.stream()
            .mapToLong(rank -> Long.parseLong(rank.group(2)))
            .filter(bytes -> bytes >= 0)
            .min();
    if (limit.isEmpty()) {
      return Check.ok(Check.MEMLOCK, "ranks may lock any amount of memory");
    }
    String finding = "ranks may lock " + Sizes.text(limit.getAsLong());
    return rdma
        ? Check.warning(
            Check.MEMLOCK,
            finding + ", which is too little for the nodes' RDMA adapters",
            "have an administrator set LimitMEMLOCK=infinity in the systemd unit of the nodes' container runtime")
        : Check.ok(
            Check.MEMLOCK, finding + "; only RDMA needs more, and these pods see no adapter");
  }

  private static Check transport(String log, boolean rdma) {
    Matcher found = TRANSPORT.matcher(log);
    if (!found.find()) {
      return Check.warning(
          Check.TRANSPORT,
          "this MPI library did not say which transport it chose, as Open MPI 5 does",
          "run a job with the library's own diagnostics, such as UCX_LOG_LEVEL=info or FI_LOG_LEVEL=info");
    }
    String chosen = found.group(1).strip();
    String finding = "MPI chose " + chosen + " between pods";
    return rdma && chosen.contains("tcp")
        ? Check.warning(
            Check.TRANSPORT,
            finding + ", although the nodes have RDMA adapters",
            "request the RDMA device in your job's resources, and use an image whose MPI has UCX or libfabric")
        : Check.ok(Check.TRANSPORT, finding);
  }

  private static String fixFor(Trial trial) {
    return switch (trial.reason()) {
      case "ImagePull", "InvalidImageName" -> FIX_IMAGE;
      case "QuotaExceeded" -> "delete jobs that you do not need, or ask for a larger ResourceQuota";
      case "Unschedulable" ->
          "wait for room on a node, or for a volume; tainted nodes need tolerations in a job's template";
      case "PodRejected", "RunsAsRoot", "NotAllowed" ->
          "ask an administrator about the rule that the message names, or choose another namespace";
      case "NamespaceReserved" -> "choose another namespace with -n";
      default -> "give it longer with --timeout, and see: kubectl get events";
    };
  }

  private static String endOf(String log) {
    List<String> lines =
        log.lines().filter(line -> !line.isBlank() && !line.startsWith("probe:")).toList();
    return String.join("; ", lines.subList(Math.max(0, lines.size() - LINES_QUOTED), lines.size()));
  }
}
