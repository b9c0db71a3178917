package dev.anole.crds.formats.jdl;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.anole.crds.MpiJob;
import dev.anole.crds.Site;
import dev.anole.crds.formats.NodeFit;
import dev.anole.crds.formats.classad.Ad;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes a site's nodes and flavours in the GLUE terms that Requirements and Rank use. */
final class Glue {
  static final String TAGS = "GlueHostApplicationSoftwareRunTimeEnvironment";
  static final String STATUS = "GlueCEStateStatus";
  static final String CORES = "GlueHostArchitectureSMPSize";
  static final String OPEN = "Production";
  static final String DRAINING = "Draining";
  static final String CLOSED = "Closed";
  static final List<String> COMMON_TAGS = List.of("MPI-START", "MPI-Ethernet");
  static final String OPEN_MPI = "OPENMPI";
  static final String LAM = "LAM";

  /** Nodes with one value of this label are one queue. */
  private static final String QUEUE_LABEL = MpiJob.GROUP + "/queue";

  /** A node's label "tags.mpi.anole.dev/X" gives it the tag X. */
  private static final String TAG_LABEL = "tags." + MpiJob.GROUP + "/";

  /** GLUE's way to say that there is no limit. */
  private static final long UNLIMITED = 999_999_999;

  /** Nothing tells how long a job will wait, so each one that is ahead counts for a minute. */
  private static final long SECONDS_PER_WAITING_JOB = 60;

  static final List<String> NAMES =
      List.of(
          TAGS,
          STATUS,
          CORES,
          "GlueCEUniqueID",
          "GlueCEInfoHostName",
          "GlueCEName",
          "GlueCEInfoLRMSType",
          "GlueCEInfoTotalCPUs",
          "GlueCEStateFreeCPUs",
          "GlueCEStateFreeJobSlots",
          "GlueCEStateEstimatedResponseTime",
          "GlueCEStateRunningJobs",
          "GlueCEStateWaitingJobs",
          "GlueCEStateTotalJobs",
          "GlueCEPolicyMaxCPUTime",
          "GlueCEPolicyMaxWallClockTime",
          "GlueCEPolicyMaxRunningJobs",
          "GlueHostMainMemoryRAMSize",
          "GlueHostArchitecturePlatformType",
          "GlueHostOperatingSystemName",
          "GlueHostNetworkAdapterOutboundIP",
          "NodeName",
          "NodeFreeCPUs",
          "NodeLabels");

  /** What picks a site of the grid, or its storage. */
  static final List<String> OF_GRID_SITES =
      List.of(
          "GlueCEUniqueID",
          "GlueCEInfoHostName",
          "GlueCEName",
          "CEId",
          "GlueSiteName",
          "GlueSiteUniqueID",
          "GlueCEAccessControlBaseRule",
          "GlueCESEBindGroupSEUniqueID",
          "storage");

  /** One node with the image of one flavour. */
  record Resource(Site.@Nullable Node node, String image, Ad ad) {}

  private final Site site;
  private final Map<String, String> assumed;
  private final Map<String, Long> milliCpusOfQueue = new HashMap<>();
  private final Map<String, Long> freeMilliCpusOfQueue = new HashMap<>();
  private final List<Resource> resources = new ArrayList<>();

  Glue(Site site, Map<String, String> assumed) {
    this.site = site;
    this.assumed = assumed;
    for (Site.Node node : site.nodes()) {
      boolean open = status(node).equals(OPEN);
      milliCpusOfQueue.merge(queue(node), open ? node.milliCpus() : 0, Long::sum);
      freeMilliCpusOfQueue.merge(queue(node), open ? freeMilliCpus(node) : 0, Long::sum);
    }
    for (String image : images()) {
      if (site.nodes().isEmpty()) {
        resources.add(resource(null, image));
      }
      site.nodes().forEach(node -> resources.add(resource(node, image)));
    }
  }

  /** In the order in which they are taken if the job does not care. */
  List<Resource> resources() {
    return resources;
  }

  /** The toolchain image comes first. */
  private List<String> images() {
    return site.flavours().values().stream()
        .map(Site.Flavour::image)
        .distinct()
        .sorted(Comparator.comparing(image -> !image.equals(site.toolchainImage())))
        .toList();
  }

  /** Such as "MPICH,MPICH2", since flavours may share an image. */
  String flavoursOf(String image) {
    return site.flavours().keySet().stream()
        .filter(flavour -> image(flavour).equals(image))
        .collect(joining(","));
  }

  String image(String flavour) {
    return requireNonNull(site.flavours().get(flavour)).image();
  }

  /** Without a node, all that depends on one is undefined. */
  Resource resource(Site.@Nullable Node node, String image) {
    Map<String, Object> values = new LinkedHashMap<>();
    values.put(TAGS, tags(node, image));
    values.put(STATUS, node == null ? OPEN : status(node));
    describeSite(values);
    if (node != null) {
      describeQueue(queue(node), values);
      describeNode(node, values);
    }
    assumed.forEach(
        (name, text) ->
            values.put(
                name, name.equalsIgnoreCase(TAGS) ? with(tags(node, image), text) : typed(text)));
    return new Resource(node, image, Ad.of(values));
  }

  private void describeSite(Map<String, Object> values) {
    values.put("GlueCEInfoHostName", site.facts().name());
    values.put("GlueCEInfoLRMSType", site.facts().lrmsType());
    values.put("GlueHostNetworkAdapterOutboundIP", site.facts().outboundIp());
    values.put("GlueCEStateRunningJobs", (long) site.runningJobs());
    values.put("GlueCEStateWaitingJobs", (long) site.waitingJobs());
    values.put("GlueCEStateTotalJobs", (long) site.runningJobs() + site.waitingJobs());
    values.put("GlueCEStateEstimatedResponseTime", site.waitingJobs() * SECONDS_PER_WAITING_JOB);
    values.put("GlueCEPolicyMaxCPUTime", UNLIMITED);
    values.put("GlueCEPolicyMaxWallClockTime", UNLIMITED);
    values.put("GlueCEPolicyMaxRunningJobs", UNLIMITED);
  }

  private void describeQueue(String queue, Map<String, Object> values) {
    long free = freeMilliCpusOfQueue.getOrDefault(queue, 0L) / 1000;
    values.put("GlueCEName", queue);
    values.put(
        "GlueCEUniqueID",
        site.facts().name() + ":443/anole-" + site.facts().lrmsType() + "-" + queue);
    values.put("GlueCEInfoTotalCPUs", Math.ceilDiv(milliCpusOfQueue.getOrDefault(queue, 0L), 1000));
    values.put("GlueCEStateFreeCPUs", free);
    values.put("GlueCEStateFreeJobSlots", free);
  }

  private static void describeNode(Site.Node node, Map<String, Object> values) {
    values.put(CORES, (long) cores(node));
    values.put("GlueHostMainMemoryRAMSize", node.memoryBytes() >> 20);
    values.put(
        "GlueHostArchitecturePlatformType",
        Map.of("amd64", "x86_64", "arm64", "aarch64")
            .getOrDefault(node.architecture(), node.architecture()));
    values.put("GlueHostOperatingSystemName", node.osImage().split(" ", 2)[0]);
    values.put("NodeName", node.name());
    values.put("NodeFreeCPUs", freeMilliCpus(node) / 1000.0);
    values.put("NodeLabels", Ad.of(node.labels()));
  }

  /** Rounded up, since a little of each node is reserved for the system. */
  static int cores(Site.Node node) {
    return (int) Math.ceilDiv(node.milliCpus(), 1000);
  }

  private static long freeMilliCpus(Site.Node node) {
    return Math.max(0, requireNonNullElse(node.freeMilliCpus(), node.milliCpus()));
  }

  private static String queue(Site.Node node) {
    return node.labels().getOrDefault(QUEUE_LABEL, "default");
  }

  static String status(Site.Node node) {
    if (!node.schedulable()) {
      return DRAINING;
    }
    boolean usable =
        node.ready()
            && node.operatingSystem().equals("linux")
            && NodeFit.tolerates(List.of(), node);
    return usable ? OPEN : CLOSED;
  }

  /** Flavours that share an image have each other's tags. */
  private List<String> tags(Site.@Nullable Node node, String image) {
    List<String> tags = new ArrayList<>(COMMON_TAGS);
    site.flavours()
        .forEach(
            (name, library) -> {
              if (library.image().equals(image)) {
                tags.add(name);
                tags.add(name + "-" + library.version());
              }
            });
    if (tags.contains(OPEN_MPI) && !site.flavours().containsKey(LAM)) {
      tags.add(LAM);
    }
    tags.addAll(site.facts().tags());
    if (node != null) {
      node.labels().keySet().stream()
          .filter(label -> label.startsWith(TAG_LABEL))
          .forEach(label -> tags.add(label.substring(TAG_LABEL.length())));
    }
    return tags;
  }

  private static List<String> with(List<String> tags, String more) {
    return Stream.concat(tags.stream(), Stream.of(more.split(",", -1))).toList();
  }

  private static Object typed(String text) {
    if (text.matches("-?[0-9]{1,18}")) {
      return Long.valueOf(text);
    } else if (text.matches("-?[0-9]{1,18}[.][0-9]{1,18}")) {
      return Double.valueOf(text);
    }
    return text.matches("(?i)true|false") ? Boolean.valueOf(text) : text;
  }
}
