package dev.anole.crds.formats.jdl;

import static dev.anole.crds.formats.Findings.quote;

import dev.anole.crds.formats.Diagnostic.Severity;
import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Nearest;
import dev.anole.crds.formats.Remedy;
import dev.anole.crds.formats.classad.Ad;
import dev.anole.crds.formats.classad.Expr;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The attributes that JDL has, and what Anole says of those that it does nothing with. */
public final class Vocabulary {
  /** What a node of a collection or DAG takes from the top, unless it has its own. */
  public static final List<String> INHERITED =
      List.of(
          "Requirements",
          "Rank",
          "InputSandbox",
          "InputSandboxBaseURI",
          "OutputSandboxBaseDestURI",
          "Environment",
          "RetryCount",
          "ShallowRetryCount");

  private static final List<String> OF_A_JOB =
      List.of(
          "JobType",
          "Executable",
          "Arguments",
          "CpuNumber",
          "NodeNumber",
          "SMPGranularity",
          "HostNumber",
          "WholeNodes",
          "StdInput",
          "StdOutput",
          "StdError",
          "OutputSandbox",
          "OutputSandboxDestURI",
          "Prologue",
          "PrologueArguments",
          "Epilogue",
          "EpilogueArguments",
          "Parameters",
          "ParameterStart",
          "ParameterStep",
          "NodeName");

  private static final List<String> OF_A_GROUP =
      List.of("Nodes", "Dependencies", "DefaultNodeRetryCount", "DefaultNodeShallowRetryCount");

  private static final List<String> OF_A_NODE =
      List.of("Description", "File", "NodeName", "NodeRetryCount", "node_type", "NodeType");

  private static final List<String> OF_ALL = List.of("Type", "UserTags");

  private static final Map<String, String> IGNORED = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  static {
    ignore(
        "your kubeconfig says who you are",
        "VirtualOrganisation MyProxyServer HLRLocation LBAddress CertificateSubject");
    ignore(
        "there is no grid storage here",
        "InputData DataRequirements DataCatalog DataCatalogType DataAccessProtocol StorageIndex OutputSE OutputData");
    ignore(
        "output files can be fetched while the job runs",
        "PerusalFileEnable PerusalTimeInterval PerusalFilesDestURI");
    ignore("Rank is a preference, which Kubernetes weighs against the nodes' load", "FuzzyRank");
    ignore("a job waits until it runs or is cancelled", "ExpiryTime");
    ignore(
        "Kubernetes places and starts the jobs",
        "SubmitTo QueueName BatchSystem lrms_type ShortDeadlineJob NodesCollocation MaxRunningNodes max_running_nodes CERequirements");
    ignore("Anole does its own transfers", "AllowZippedISB ZippedISB ListenerPort ListenerHost");
  }

  private Vocabulary() {}

  private static void ignore(String why, String names) {
    Stream.of(names.split(" ", -1)).forEach(name -> IGNORED.put(name, why));
  }

  /** All that a job file may set. */
  public static List<String> attributes() {
    return Stream.of(OF_ALL, OF_A_JOB, INHERITED, OF_A_GROUP, OF_A_NODE, IGNORED.keySet())
        .flatMap(Collection::stream)
        .distinct()
        .toList();
  }

  static Optional<String> whyIgnored(String name) {
    return Optional.ofNullable(IGNORED.get(name));
  }

  /** The attributes that have an effect in an ad. */
  public static List<String> effectiveIn(Role role) {
    List<String> effective = new ArrayList<>(OF_ALL);
    effective.addAll(role == Role.NODE ? OF_A_NODE : INHERITED);
    effective.addAll(role == Role.JOB ? OF_A_JOB : role == Role.GROUP ? OF_A_GROUP : List.of());
    return effective;
  }

  /** Where in a file an ad stands. */
  public enum Role {
    JOB,
    GROUP,
    NODE
  }

  /** Remarks on the attributes of an ad that will have no effect. */
  static void check(Ad ad, Role role, Set<String> referenced, Findings findings) {
    List<String> effective = effectiveIn(role);
    for (Expr.Attribute attribute : ad.attributes()) {
      String name = attribute.name();
      if (!findings.hasRoomFor(Severity.WARNING)
          || has(effective, name)
          || referenced.contains(Ad.key(name))) {
        continue;
      }
      if (IGNORED.containsKey(name)) {
        findings.add(
            Severity.NOTE,
            attribute.place(),
            name + " is ignored: " + IGNORED.get(name),
            null,
            new Remedy.Remove());
      } else if (has(attributes(), name)) {
        findings.add(
            Severity.WARNING,
            attribute.place(),
            name + " has no effect " + where(role),
            null,
            new Remedy.Remove());
      } else {
        findings.add(
            Severity.WARNING,
            attribute.place(),
            "unknown attribute " + quote(name),
            Nearest.to(name, attributes()),
            new Remedy.Remove());
      }
    }
  }

  private static String where(Role role) {
    return switch (role) {
      case JOB -> "in a single job; a Type of \"Collection\" or \"DAG\" has nodes";
      case GROUP -> "at the top of a collection or DAG; set it in each node";
      case NODE -> "beside Description or File; set it in the job itself";
    };
  }

  /** Warns of each "other.X" that no resource has, and gives the names that the ad refers to. */
  static Set<String> checkReferences(Expr.AdOf ad, Set<String> assumed, Findings findings) {
    Set<String> referenced = new HashSet<>();
    ad.walk(
        expr -> {
          if (expr instanceof Expr.Reference reference) {
            referenced.add(Ad.key(reference.name()));
          } else if (expr instanceof Expr.Select select) {
            referenced.add(Ad.key(select.name()));
            if (findings.hasRoomFor(Severity.WARNING)
                && select.from() instanceof Expr.Reference from
                && from.name().equalsIgnoreCase("other")
                && !has(Glue.NAMES, select.name())
                && !has(Glue.OF_GRID_SITES, select.name())
                && !has(assumed, select.name())) {
              findings.add(
                  Severity.WARNING,
                  select.namePlace(),
                  "no resource has the attribute " + quote(select.name()),
                  Nearest.to(select.name(), Glue.NAMES));
            }
          }
        });
    return referenced;
  }

  private static boolean has(Collection<String> names, String name) {
    return names.stream().anyMatch(name::equalsIgnoreCase);
  }
}
