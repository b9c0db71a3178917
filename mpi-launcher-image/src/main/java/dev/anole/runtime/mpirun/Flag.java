package dev.anole.runtime.mpirun;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The flags of Open MPI's and MPICH's launchers that are followed. Each takes one dash or two. */
enum Flag {
  RANKS("-n -np -c", "N", "start N ranks; by default the job's `ranks`"),
  PER_WORKER("-N -npernode -ppn -perhost", "N", "N ranks on each worker"),
  ONE_PER_WORKER("-pernode", "", "one rank on each worker"),
  MAP_BY("--map-by", "POLICY", "slot (fill each worker), node (deal in turn) or ppr:N:node"),
  BY_NODE("--bynode -rr", "", "the same as --map-by node"),
  BY_SLOT("--byslot", "", "the same as --map-by slot"),
  OVERSUBSCRIBE("--oversubscribe", "", "allow more ranks than slots"),
  HOSTS("-H --host", "LIST", "NAME[:SLOTS],... of the job's first workers; by default one slot"),
  HYDRA_HOSTS("-hosts", "LIST", "the same, but by default all of a worker's slots"),
  HOST_FILE("--hostfile -machinefile -f", "FILE", "the same, from a file"),
  DIRECTORY("-wdir -wd", "DIR", "where the ranks run; by default the current folder"),
  EXPORT("-x", "NAME[=VALUE]", "set a variable; exported ones reach the ranks anyway"),
  VARIABLE("-env", "NAME VALUE", "set a variable for this program"),
  GLOBAL_VARIABLE("-genv", "NAME VALUE", "set a variable for all programs"),
  MCA("--mca --gmca --omca", "KEY VALUE", "set a parameter of Open MPI"),
  PMIX_MCA("--pmixmca --gpmixmca", "KEY VALUE", "set a parameter of PMIx"),
  VERSION("-V --version", "", "say which launcher this is"),
  HELP("-h --help", "", "print this"),
  BIND_TO("--bind-to", "UNIT", "no effect: ranks are not bound to cores"),
  IDLE(
      "--allow-run-as-root --nooversubscribe --use-hwthread-cpus --enable-mpirun-prefix-by-default"
          + " -genvall -envall -q --quiet -v --verbose",
      "",
      "no effect"),
  IDLE_WITH_VALUE(
      "--prefix -genvlist -envlist -launcher -launcher-exec -bootstrap", "X", "no effect"),
  IDLE_WITH_PAIR("--prtemca", "KEY VALUE", "no effect");

  /** What to do in place of flags that are well known and not followed. */
  private static final Map<String, String> ADVICE =
      Map.of(
          "tag-output l prepend-rank output-filename outfile-pattern errfile-pattern",
          "`anole logs --rank N` shows one rank's output",
          "timeout",
          "write `timeout SECONDS mpirun ...`, or set the job's `stallTimeout`",
          "with-ft enable-recovery disable-auto-cleanup",
          "leave it out; the job's `recovery: Spawn` turns ULFM on",
          "npersocket cpus-per-proc cpus-per-rank cpu-set cpu-list rankfile rf rank-by",
          "ranks are placed by worker, with -N or --map-by",
          "preload-files preload-binary s",
          "leave it out; the job's folder is copied to all workers before each step",
          "app configfile",
          "put `:` between the programs on the command line",
          "iface",
          "set UCX_NET_DEVICES or FI_TCP_IFACE",
          "stdin",
          "rank 0 reads standard input");

  private final String spellings;
  private final String operands;
  private final String meaning;

  Flag(String spellings, String operands, String meaning) {
    this.spellings = spellings;
    this.operands = operands;
    this.meaning = meaning;
  }

  static Flag named(String word) throws Refusal {
    String name = bare(word);
    for (Flag flag : values()) {
      if (flag.spellings().stream().map(Flag::bare).anyMatch(name::equals)) {
        return flag;
      }
    }
    for (Map.Entry<String, String> advice : ADVICE.entrySet()) {
      if (List.of(advice.getKey().split(" ", -1)).contains(name)) {
        throw new Refusal(word + " is not supported: " + advice.getValue());
      }
    }
    List<String> known = Stream.of(values()).flatMap(flag -> flag.spellings().stream()).toList();
    throw new Refusal(
        word
            + " is not a flag of Anole's mpirun; "
            + Spelling.nearest(word, known).map(near -> "did you mean " + near + "? ").orElse("")
            + "`mpirun --help` lists them");
  }

  String operands() {
    return operands;
  }

  static String help() {
    StringBuilder text =
        new StringBuilder(
            """
            usage: mpirun [FLAGS] PROGRAM [ARGS] [: [FLAGS] PROGRAM [ARGS]]...
            Runs one MPI step on the workers of this Anole job, and exits with its code.

            """);
    for (Flag flag : values()) {
      String usage = String.join(", ", flag.spellings()) + " " + flag.operands;
      text.append("  " + usage.strip() + "\n        " + flag.meaning + "\n");
    }
    return text.toString();
  }

  private List<String> spellings() {
    return List.of(spellings.split(" ", -1));
  }

  private static String bare(String word) {
    return word.replaceFirst("^--?", "");
  }
}
