package dev.anole.crds.formats.jdl;

import static dev.anole.crds.formats.Shell.quote;
import static java.util.stream.Collectors.joining;

import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.Remedy;
import dev.anole.crds.formats.Shell;
import dev.anole.crds.formats.jdl.Description.Given;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes the script that does on the first worker what the grid's job wrapper did. */
final class JobScript {
  /** Linux takes no longer argument or variable. */
  private static final int LONGEST = 100_000;

  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)([A-Za-z_]\\w*)=(.*)");

  /** Anole's own are on the PATH, wherever a site had them. */
  private static final Set<String> LAUNCHERS = Set.of("mpi-start", "mpirun", "mpiexec");

  private static final Pattern PYTHON = Pattern.compile("python[0-9.]*");
  private static final Pattern RUNS_WRAPPERS =
      Pattern.compile("(ba|da|k|z|t?c)?sh|env|perl|make|time");

  private final Description job;
  private final Sandboxes sandboxes;
  private final Findings findings;
  private final List<String> lines = new ArrayList<>(List.of("#!/bin/bash", "set -e"));
  private final List<Given<String>> words = new ArrayList<>();

  JobScript(Description job, Slots slots, Sandboxes sandboxes, Findings findings) {
    this.job = job;
    this.sandboxes = sandboxes;
    this.findings = findings;
    List<String> program = command("Executable", "Arguments");
    if (program.isEmpty()) {
      throw new Stop(
          job.place(),
          "Executable is missing; it names the program to run",
          null,
          new Remedy.Add(List.of("Executable"), ""));
    }
    List<String> prologue = command("Prologue", "PrologueArguments");
    List<String> epilogue = command("Epilogue", "EpilogueArguments");
    job.texts("Environment").forEach(this::export);
    if (!prologue.isEmpty()) {
      lines.add(line(prologue));
    }
    String redirections = redirections();
    String run =
        (slots.parallel() ? launcher(program, slots.mpich()) : "") + line(program) + redirections;
    if (epilogue.isEmpty()) {
      lines.add(run);
    } else {
      lines.addAll(
          List.of("anole_code=0", run + " || anole_code=$?", line(epilogue), "exit $anole_code"));
    }
    if (text().length() > LONGEST) {
      throw new Stop(
          job.place(),
          "arguments and variables may have at most " + LONGEST + " characters in all");
    }
  }

  /** Whether the Executable is mpi-start or mpirun. */
  boolean usesLauncher() {
    return job.text("Executable")
        .filter(it -> LAUNCHERS.contains(Sandboxes.lastName(it.value())))
        .isPresent();
  }

  String text() {
    return String.join("\n", lines) + "\n";
  }

  /** Those of the arguments, and then the values of the variables. */
  List<Given<String>> words() {
    return words;
  }

  /** Empty if the attribute is not set. */
  private List<String> command(String attribute, String argumentsAttribute) {
    Given<String> program = job.text(attribute).orElse(null);
    if (program == null) {
      return List.of();
    }
    List<String> command = new ArrayList<>(List.of(path(attribute, program)));
    for (Given<String> arguments : job.texts(argumentsAttribute)) {
      for (String word : ShellWords.split(arguments.value(), arguments.place(), findings)) {
        command.add(word);
        words.add(new Given<>(word, arguments.place()));
      }
    }
    return command;
  }

  private String path(String attribute, Given<String> program) {
    String name = Sandboxes.lastName(program.value());
    if (LAUNCHERS.contains(name) && !sandboxes.brings(name)) {
      return name;
    }
    sandboxes.require(attribute, program);
    if (program.value().startsWith("/")) {
      return program.value();
    }
    lines.add("chmod +x " + quote("./" + name));
    return "./" + name;
  }

  private void export(Given<String> entry) {
    Matcher assignment = ASSIGNMENT.matcher(entry.value().stripLeading());
    if (assignment.matches()) {
      lines.add(
          "export "
              + assignment.group(1)
              + "="
              + ShellWords.quoteButVariables(assignment.group(2)));
      if (assignment.group(1).equals("PATH")) {
        // Another mpirun would start all ranks in one pod.
        lines.add("PATH=${I2G_MPI_START%/*}:$PATH");
      }
      words.add(new Given<>(assignment.group(2), entry.place()));
    } else if (!entry.value().isBlank()) {
      findings.error(
          entry.place(),
          "each item of Environment is \"NAME=value\", not " + Findings.quote(entry.value()));
    }
  }

  /**
   * A wrapper runs once and starts the ranks itself; an MPI program needs mpirun. Only the worker
   * can tell which this is, since the file may be in the image or come from the Prologue.
   */
  private String launcher(List<String> program, boolean mpich) {
    String name = Sandboxes.lastName(program.getFirst());
    if (LAUNCHERS.contains(name) || RUNS_WRAPPERS.matcher(name).matches()) {
      return "";
    }
    Optional<String> examined =
        PYTHON.matcher(name).matches()
            ? program.stream().skip(1).filter(word -> word.endsWith(".py")).findFirst()
            : Optional.of(program.getFirst());
    String once =
        "echo " + quote(name + " runs once; start ranks with mpirun or mpi-start") + " >&2";
    if (examined.isEmpty()) {
      lines.add(once);
      return "";
    }
    lines.add(
        """
        # An MPI program is started on every slot; a wrapper starts the ranks itself.
        has() { command -p grep -qaiE "$1" -- %1$s; }
        is_mpi_program() {
          local magic; read -rn 4 magic < %1$s
          if [[ $magic == $'\\177ELF' ]]; then %2$s; return; fi
          has '^[[:space:]]*(import|from) .*mpi4py' && ! { has 'mpirun|mpiexec' && has 'subprocess|os[.](system|exec|popen)'; }
        }
        if is_mpi_program; then set -- mpirun -np "$ANOLE_RANKS" --
        else set --; has 'mpirun|mpiexec|mpi.start' || %3$s; fi"""
            .formatted(quote(examined.get()), mpich ? "true" : "has 'mpi_init|libmpi'", once));
    return "\"$@\" ";
  }

  private String redirections() {
    Optional<Given<String>> input = job.text("StdInput");
    input.ifPresent(file -> sandboxes.require("StdInput", file));
    Optional<String> output = output("StdOutput");
    Optional<String> errors = output("StdError");
    return input.map(file -> " < " + quote(file.value())).orElse("")
        + output.map(file -> " > " + quote(file)).orElse("")
        + errors.map(file -> errors.equals(output) ? " 2>&1" : " 2> " + quote(file)).orElse("");
  }

  private Optional<String> output(String attribute) {
    Given<String> given = job.text(attribute).orElse(null);
    if (given == null) {
      return Optional.empty();
    }
    Sandboxes.requireShort(given);
    String file = given.value().replaceFirst("^[.]/", "");
    if (!file.startsWith("/")) {
      if (!sandboxes.keeps(file)) {
        findings.warning(
            given.place(),
            Findings.quote(file) + " is not in OutputSandbox, so it will not come back");
      }
      if (file.contains("/")) {
        lines.add("command -p mkdir -p -- " + quote(file.substring(0, file.lastIndexOf('/'))));
      }
    }
    return Optional.of(file);
  }

  private static String line(List<String> command) {
    return command.stream().map(Shell::quote).collect(joining(" "));
  }
}
