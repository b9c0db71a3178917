package dev.anole.crds;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a user who has only a namespace may know of the cluster. The operator publishes it as {@link
 * SiteConfigMap} describes.
 *
 * @param version Anole's
 * @param toolchainImage where {@code anole run} compiles a source file
 * @param flavours by upper-case tag, such as OPENMPI or MPICH2
 * @param storage null if the operator may not look
 * @param nodes by name; empty if the operator may not look
 * @param omittedNodes how many more there are than could be listed
 * @param waitingJobs those that are queued or starting
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Site(
    String version,
    String toolchainImage,
    Map<String, Flavour> flavours,
    Facts facts,
    @Nullable Storage storage,
    List<Node> nodes,
    int omittedNodes,
    int runningJobs,
    int waitingJobs) {

  /** The chart's defaults, for use without a cluster. */
  public static final Site DEFAULT =
      new Site(
          "dev",
          "anole/toolchain:dev",
          Map.of(
              "OPENMPI", new Flavour("anole/toolchain:dev", "5.0.11"),
              "MPICH", new Flavour("anole/toolchain-mpich:dev", "5.0.1"),
              "MPICH2", new Flavour("anole/toolchain-mpich:dev", "5.0.1")),
          new Facts("kubernetes", "kubernetes", true, List.of()),
          null,
          List.of(),
          0,
          0,
          0);

  public Site {
    flavours = Collections.unmodifiableMap(new TreeMap<>(flavours));
    nodes = List.copyOf(nodes);
  }

  /** An MPI library, and the image that has it with its compilers. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Flavour(String image, String version) {}

  /**
   * What only the administrator can say.
   *
   * @param name the site's host name
   * @param lrmsType the batch system that the site calls itself
   * @param outboundIp whether workers can reach the world outside
   * @param tags software and hardware that all nodes have, such as MPI-Infiniband
   */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Facts(String name, String lrmsType, boolean outboundIp, List<String> tags) {}

  /**
   * Where a job's own claim can come from.
   *
   * @param classes the names of all StorageClasses
   * @param defaultClass for a job that names none: the chart's, or else the cluster's default
   * @param defaultSize for a job that names none, such as 10Gi
   */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Storage(List<String> classes, @Nullable String defaultClass, String defaultSize) {
    /** As {@link Site#storageProblem}. */
    public Optional<String> problem(@Nullable StoreSpec store) {
      if (store != null && store.claimName() != null) {
        return Optional.empty();
      }
      String named = store == null ? null : store.storageClassName();
      String wanted = named == null ? defaultClass : named;
      if (wanted != null && classes.contains(wanted)) {
        return Optional.empty();
      }
      return Optional.of(
          "the job needs a volume for its store, and the cluster has no "
              + (wanted == null ? "default StorageClass" : "StorageClass " + wanted)
              + "; name a claim of your own in store.claimName, or "
              + (classes.isEmpty()
                  ? "ask the administrator for a StorageClass"
                  : "one of these in store.storageClassName: " + String.join(", ", classes)));
    }
  }

  /**
   * One node.
   *
   * @param schedulable false if it is cordoned
   * @param milliCpus allocatable
   * @param freeMilliCpus what no pod requests, some seconds ago; null if that is not known
   * @param memoryBytes allocatable
   * @param architecture as Kubernetes spells it, such as amd64
   * @param operatingSystem such as linux
   * @param osImage the distribution, such as "Debian GNU/Linux 13 (trixie)"
   */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Node(
      String name,
      boolean ready,
      boolean schedulable,
      List<Taint> taints,
      Map<String, String> labels,
      long milliCpus,
      @Nullable Long freeMilliCpus,
      long memoryBytes,
      String architecture,
      String operatingSystem,
      String osImage) {}

  /** A node's taint. Its value may be empty. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Taint(String key, String value, String effect) {}

  /**
   * Why a job that needs a lasting store could get no volume here, and what to do about it. Empty
   * if it could, if it brings its own claim, or if that is not known.
   */
  public Optional<String> storageProblem(@Nullable StoreSpec store) {
    return Optional.ofNullable(storage).flatMap(known -> known.problem(store));
  }
}
