package dev.anole.crds.formats.jdl;

import dev.anole.crds.Site;
import dev.anole.crds.formats.classad.Builtin;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What JDL's words mean, for completion and help. {@link Vocabulary} says which there are. */
public final class Glossary {
  /** The kind of a value. */
  public enum Type {
    STRING,
    INTEGER,
    NUMBER,
    BOOLEAN,
    LIST,
    AD,
    EXPRESSION,
    FUNCTION,
    /** Of an attribute that Anole accepts and does nothing with. */
    IGNORED
  }

  /** An attribute or function. {@code values} are strings that it may be or hold. */
  public record Term(String name, Type type, String description, List<String> values) {}

  private static final String OF_A_FILE =
      """
      Type | string | Whether the file describes one job, a collection of jobs, or a DAG of jobs that wait for each other.
      UserTags | ad | Labels of the MPIJob, such as `[ project = "heat" ]`.
      JobType | string | `MPICH` means parallel, with any MPI library. `Parametric` makes a job for each of `Parameters`. `Interactive` reads standard input.
      Executable | string | The program: an absolute path in the image, or the name of a file in `InputSandbox`. A wrapper runs once, on the first worker; an MPI program runs on every slot.
      Arguments | string | Split into words as by a shell, with quotes and backslashes. Nothing is expanded or run.
      CpuNumber | integer | How many ranks the job has.
      NodeNumber | integer | The older name of `CpuNumber`.
      SMPGranularity | integer | At least this many ranks on each worker, on nodes with at least as many cores.
      HostNumber | integer | How many workers, each on another node.
      WholeNodes | boolean | Whether each worker takes a whole node, with a slot for each core.
      StdInput | string | A file in the job's folder for standard input.
      StdOutput | string | A file in the job's folder for standard output. Without it, the output is in the job's log.
      StdError | string | A file in the job's folder for standard error. Without it, the output is in the job's log.
      OutputSandbox | list | Files and wildcards that are kept after the job. It needs storage in the cluster.
      OutputSandboxDestURI | list | Only `gsiftp://localhost` is accepted: output stays in the cluster until it is fetched.
      OutputSandboxBaseDestURI | string | Only `gsiftp://localhost` is accepted: output stays in the cluster until it is fetched.
      Prologue | string | A program that runs before `Executable`. If it fails, the job does.
      PrologueArguments | string | The arguments of `Prologue`.
      Epilogue | string | A program that runs after `Executable`, even a failed one. If it fails, the job does.
      EpilogueArguments | string | The arguments of `Epilogue`.
      Parameters | expression | Of a parametric job: a list, or a number to count up to. Each value replaces `_PARAM_` in every string.
      ParameterStart | integer | Where the counting of `Parameters` starts. Default: `0`.
      ParameterStep | integer | The step by which `Parameters` is counted. Default: `1`.
      NodeName | string | The name of a collection's node, which becomes part of its job's name.
      Requirements | expression | What a node and an MPI flavour must meet. Their attributes follow `other.`.
      Rank | expression | A number for each resource that meets `Requirements`; the highest is preferred.
      InputSandbox | list | Files, folders and wildcards, relative to this file. Each goes into the job's folder under its last name.
      InputSandboxBaseURI | string | The local folder that relative paths in `InputSandbox` start from.
      Environment | list | Strings of the form `NAME=value`. `$NAME` and `${NAME}` are expanded on the worker.
      RetryCount | integer | How many lost workers in a row the job recovers from.
      ShallowRetryCount | integer | Only checked, since a worker that is lost before the start is replaced anyway.
      Nodes | expression | A collection's list of ads, or a DAG's ad with an attribute for each node.
      Dependencies | list | Pairs of a DAG's nodes, such as `{ {a, b} }`: `b` waits for `a`. Either side may be a list.
      DefaultNodeRetryCount | integer | `RetryCount` for the nodes that have none.
      DefaultNodeShallowRetryCount | integer | Only checked, like `ShallowRetryCount`.
      Description | ad | A node's job, written in place.
      File | string | The JDL file that describes a node's job.
      NodeRetryCount | integer | `RetryCount` for this node.
      node_type | string | Accepted for old files; it changes nothing.
      NodeType | string | Accepted for old files; it changes nothing.
      """;

  private static final String OF_A_RESOURCE =
      """
      GlueHostApplicationSoftwareRunTimeEnvironment | list | Tags: the MPI flavour, alone and with its version, the site's tags, and `X` for a node's label `tags.mpi.anole.dev/X`.
      GlueCEStateStatus | string | `Production` for a node that takes jobs; otherwise `Draining` or `Closed`.
      GlueHostArchitectureSMPSize | integer | The node's allocatable cores, rounded up.
      GlueCEUniqueID | string | `HOST:443/anole-LRMS-QUEUE`.
      GlueCEInfoHostName | string | The site's name, as the chart has it.
      GlueCEName | string | The node's queue: its label `mpi.anole.dev/queue`, or `default`.
      GlueCEInfoLRMSType | string | The site's batch system, as the chart has it; usually `kubernetes`.
      GlueCEInfoTotalCPUs | integer | The queue's allocatable cores.
      GlueCEStateFreeCPUs | integer | The queue's cores that no pod requests.
      GlueCEStateFreeJobSlots | integer | The same as `GlueCEStateFreeCPUs`.
      GlueCEStateEstimatedResponseTime | integer | 60 for each waiting job; no real estimate.
      GlueCEStateRunningJobs | integer | The cluster's running MPIJobs.
      GlueCEStateWaitingJobs | integer | The cluster's waiting MPIJobs.
      GlueCEStateTotalJobs | integer | The cluster's running and waiting MPIJobs.
      GlueCEPolicyMaxCPUTime | integer | 999999999, which means no limit.
      GlueCEPolicyMaxWallClockTime | integer | 999999999, which means no limit.
      GlueCEPolicyMaxRunningJobs | integer | 999999999, which means no limit.
      GlueHostMainMemoryRAMSize | integer | The node's allocatable memory, in MiB.
      GlueHostArchitecturePlatformType | string | The node's processor, such as `x86_64` or `aarch64`.
      GlueHostOperatingSystemName | string | The node's system, such as `Debian`.
      GlueHostNetworkAdapterOutboundIP | boolean | Whether workers can connect to the outside, as the chart has it.
      NodeName | string | The node's name. This attribute is Anole's own.
      NodeFreeCPUs | number | The node's cores that no pod requests. This attribute is Anole's own.
      NodeLabels | ad | The node's labels, as in `other.NodeLabels["key"]`. This attribute is Anole's own.
      """;

  private static final Map<String, List<String>> VALUES =
      Map.of(
          "Type",
          Members.TYPES,
          "JobType",
          Member.JOB_TYPES,
          Glue.STATUS,
          List.of(Glue.OPEN, Glue.DRAINING, Glue.CLOSED),
          Glue.TAGS,
          Stream.concat(
                  Site.DEFAULT.flavours().keySet().stream().sorted(), Glue.COMMON_TAGS.stream())
              .toList());

  private static final List<Term> ATTRIBUTES = terms(Vocabulary.attributes(), OF_A_FILE);
  private static final List<Term> RESOURCE_ATTRIBUTES = terms(Glue.NAMES, OF_A_RESOURCE);

  private Glossary() {}

  /** All that a job file may set. */
  public static List<Term> attributes() {
    return ATTRIBUTES;
  }

  /** All that "other." may be followed by. */
  public static List<Term> resourceAttributes() {
    return RESOURCE_ATTRIBUTES;
  }

  public static List<Term> functions() {
    return Stream.of(Builtin.values())
        .map(
            function ->
                new Term(
                    function.spelling(),
                    Type.FUNCTION,
                    "`" + function.usage() + "`: " + function.meaning(),
                    List.of()))
        .toList();
  }

  /** In any letter case. */
  public static Optional<Term> find(List<Term> terms, String name) {
    return terms.stream().filter(term -> term.name().equalsIgnoreCase(name)).findFirst();
  }

  private static List<Term> terms(List<String> names, String table) {
    Map<String, String[]> rows =
        table
            .lines()
            .map(line -> line.split(" [|] ", 3))
            .collect(Collectors.toMap(row -> row[0], row -> row));
    return names.stream()
        .map(
            name -> {
              String[] row = rows.get(name);
              return row == null
                  ? ignored(name)
                  : new Term(
                      name,
                      Type.valueOf(row[1].toUpperCase(Locale.ROOT)),
                      row[2],
                      VALUES.getOrDefault(name, List.of()));
            })
        .toList();
  }

  private static Term ignored(String name) {
    String why =
        Vocabulary.whyIgnored(name)
            .orElseThrow(() -> new IllegalStateException("describe " + name + " in Glossary"));
    return new Term(name, Type.IGNORED, "Anole ignores it: " + why + ".", List.of());
  }
}
