package dev.anole.runtime.mpirun;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the words after {@code mpirun} say, whatever job they are said in. */
final class CommandLine {
  private static final String BETWEEN_PROGRAMS = ":";
  private static final Set<Flag> PLACEMENT =
      EnumSet.of(Flag.PER_WORKER, Flag.ONE_PER_WORKER, Flag.MAP_BY, Flag.BY_NODE, Flag.BY_SLOT);
  private static final int MOST_RANKS = 1_000_000;

  /** One program with its own flags. A size of 0 was not given. */
  static final class Part {
    final List<String> command = new ArrayList<>();
    final Map<String, String> variables = new LinkedHashMap<>();
    String directory = "";
    int size;
  }

  final List<Part> parts = new ArrayList<>();
  final Map<String, String> variables = new LinkedHashMap<>();

  /** For standard error: flags that were let pass, though they ask for something. */
  final List<String> notes = new ArrayList<>();

  /** What to print in place of a run, or empty. */
  String answer = "";

  /** The flag that names hosts, and its value. */
  @Nullable Flag hostFlag;

  String hosts = "";
  int perWorker;
  boolean roundRobin;
  boolean oversubscribe;

  private final Deque<String> words;

  private CommandLine(List<String> words) {
    this.words = new ArrayDeque<>(words);
  }

  static CommandLine parse(List<String> words) throws Refusal {
    CommandLine line = new CommandLine(words);
    do {
      line.readPart();
    } while (line.answer.isEmpty() && line.words.poll() != null);
    return line;
  }

  private void readPart() throws Refusal {
    Part part = new Part();
    while (!words.isEmpty() && words.element().startsWith("-")) {
      String word = words.remove();
      if (word.equals("--")) {
        part.command.addAll(words); // Even a ":" is then the program's own.
        words.clear();
        break;
      }
      String[] nameAndValue = word.split("=", 2);
      Flag flag = Flag.named(nameAndValue[0]);
      if (nameAndValue.length == 2) {
        if (flag.operands().isEmpty()) {
          throw new Refusal(nameAndValue[0] + " takes no value");
        }
        words.push(nameAndValue[1]);
      }
      apply(flag, nameAndValue[0], part);
      if (!answer.isEmpty()) {
        return;
      }
    }
    while (!words.isEmpty() && !words.element().equals(BETWEEN_PROGRAMS)) {
      part.command.add(words.remove());
    }
    if (part.command.isEmpty() || part.command.getFirst().isEmpty()) {
      throw new Refusal("no program is named; `mpirun --help` shows how");
    }
    parts.add(part);
  }

  private void apply(Flag flag, String word, Part part) throws Refusal {
    String value = flag.operands().isEmpty() ? "" : operand(flag, word);
    if (!parts.isEmpty() && PLACEMENT.contains(flag)) {
      throw new Refusal(word + " holds for all programs, so give it before the first");
    }
    if (flag.operands().contains(" ") && value.matches("(rmaps|hwloc)_(?!.*oversubscribe).*")) {
      notes.add(word + " " + value + " has no effect: place ranks with --map-by or -N");
    }
    switch (flag) {
      case RANKS -> part.size = count(word, value);
      case PER_WORKER -> perWorker = count(word, value);
      case ONE_PER_WORKER -> perWorker = 1;
      case MAP_BY -> mapBy(value);
      case BY_NODE -> roundRobin = true;
      case BY_SLOT -> roundRobin = false;
      case OVERSUBSCRIBE -> oversubscribe = true;
      case HOSTS, HYDRA_HOSTS, HOST_FILE -> {
        if (hostFlag != null || !parts.isEmpty()) {
          throw new Refusal(word + ": hosts can be named only once, before the first program");
        }
        hostFlag = flag;
        hosts = value;
      }
      case DIRECTORY -> part.directory = value;
      case EXPORT -> {
        if (value.contains("=")) {
          set(parts.isEmpty() ? variables : part.variables, flag, word, value);
        }
      }
      case VARIABLE -> set(part.variables, flag, word, value);
      case GLOBAL_VARIABLE -> set(variables, flag, word, value);
      case MCA -> set(variables, flag, word, "OMPI_MCA_" + value);
      case PMIX_MCA -> set(variables, flag, word, "PMIX_MCA_" + value);
      case VERSION -> answer = "mpirun (Anole), for programs of Open MPI, MPICH and Intel MPI\n";
      case HELP -> answer = Flag.help();
      case BIND_TO -> {
        if (!value.equals("none")) {
          notes.add(word + " " + value + " has no effect: ranks are not bound to cores");
        }
      }
      case IDLE, IDLE_WITH_VALUE -> {}
      case IDLE_WITH_PAIR -> operand(flag, word);
    }
  }

  private String operand(Flag flag, String word) throws Refusal {
    if (words.isEmpty()) {
      throw new Refusal(word + " needs " + flag.operands());
    }
    return words.remove();
  }

  /** The value follows the name after "=", or as the next word. */
  private void set(Map<String, String> target, Flag flag, String word, String setting)
      throws Refusal {
    String[] nameAndValue = setting.split("=", 2);
    if (nameAndValue[0].isEmpty()) {
      throw new Refusal(word + " needs a variable's name");
    }
    target.put(nameAndValue[0], nameAndValue.length == 2 ? nameAndValue[1] : operand(flag, word));
  }

  private void mapBy(String policy) throws Refusal {
    Deque<String> fields =
        new ArrayDeque<>(List.of(policy.toLowerCase(Locale.ROOT).split("[:,]", -1)));
    Refusal unsupported =
        new Refusal("--map-by " + policy + " is not supported: use slot, node or ppr:N:node");
    switch (fields.remove()) {
      case "", "slot", "core", "hwthread" -> roundRobin = false;
      case "node" -> roundRobin = true;
      case "socket", "package", "numa" -> {
        roundRobin = false;
        notes.add(
            "--map-by " + policy + " is taken as --map-by slot: ranks are not bound to cores");
      }
      case "ppr" -> {
        perWorker = count("--map-by ppr", requireNonNullElse(fields.poll(), ""));
        if (!"node".equals(fields.poll())) {
          throw unsupported;
        }
      }
      default -> throw unsupported;
    }
    for (String modifier : fields) {
      if (!modifier.matches("(no)?oversubscribe")) {
        throw unsupported;
      }
      oversubscribe = modifier.equals("oversubscribe");
    }
  }

  static int count(String what, String text) throws Refusal {
    int count = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : 0;
    if (count < 1 || count > MOST_RANKS) {
      throw new Refusal(what + " needs a number from 1 to " + MOST_RANKS + ", not '" + text + "'");
    }
    return count;
  }
}
