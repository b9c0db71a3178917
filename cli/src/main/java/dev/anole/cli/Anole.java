package dev.anole.cli;

import static java.util.Objects.requireNonNull;

import dev.anole.client.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

/** The {@code anole} command. */
@Command(
    name = "anole",
    description = "Runs MPI jobs on Kubernetes and keeps them alive.",
    synopsisSubcommandLabel = "COMMAND",
    mixinStandardHelpOptions = true,
    versionProvider = Anole.Version.class,
    footer = {
      "",
      "Examples:",
      "  anole run -np 8 solver.c      compile on the cluster, run, fetch the results",
      "  anole submit job.jdl          start a job and return",
      "  anole status heat             see what it is doing",
      "  anole output heat             fetch its files and its log",
      "",
      "'anole COMMAND --help' has the options and more examples."
    })
public final class Anole {
  /** In the order of the help. */
  private static final List<Class<?>> COMMANDS =
      List.of(
          RunCommand.class,
          SubmitCommand.class,
          ValidateCommand.class,
          ConvertCommand.class,
          MatchCommand.class,
          ListCommand.class,
          StatusCommand.class,
          LogsCommand.class,
          AttachCommand.class,
          OutputCommand.class,
          ReportCommand.class,
          SteerCommand.Cancel.class,
          SteerCommand.Suspend.class,
          SteerCommand.Resume.class,
          DeleteCommand.class,
          ReplaceCommand.class,
          StacksCommand.class,
          ExecCommand.class,
          DoctorCommand.class,
          CompletionCommand.class);

  private Anole() {}

  public static void main(String[] args) {
    int exitCode = execute(args);
    ClusterOptions.disconnect();
    System.exit(exitCode);
  }

  static int execute(String... args) {
    String[] line = commandFirst(args);
    return commandLine(name -> line.length > 0 && line[0].equals(name)).execute(line);
  }

  /** With every command in full. */
  static CommandLine commandLine() {
    return commandLine(name -> true);
  }

  /** Reading a command's options takes time, so those that are not needed only get their names. */
  private static CommandLine commandLine(Predicate<String> needed) {
    CommandLine anole = new CommandLine(new Anole());
    for (Class<?> command : COMMANDS) {
      Command about = command.getAnnotation(Command.class);
      anole.addSubcommand(
          about.name(), needed.test(about.name()) ? inFull(command) : nameOnly(about));
    }
    return anole
        .setColorScheme(
            CommandLine.Help.defaultColorScheme(
                Terminal.OUTPUT.hasColour() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF))
        .setCaseInsensitiveEnumValuesAllowed(true)
        // A program's arguments are its own, be they "@file" or "--workers".
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(Anole::reportUsage)
        .setExecutionExceptionHandler((problem, command, parsed) -> report(problem, command));
  }

  private static CommandLine inFull(Class<?> type) {
    CommandLine command = new CommandLine(type);
    CommandSpec spec = command.getCommandSpec();
    spec.addOption(
        CommandLine.Model.OptionSpec.builder("-h", "--help")
            .usageHelp(true)
            .description("Show this help.")
            .build());
    spec.usageMessage()
        .sortOptions(false)
        .sortSynopsis(false)
        .abbreviateSynopsis(true)
        .longOptionsMaxWidth(26);
    // The second lets "--compile-flags -fopenmp" pass, although -f is an option.
    boolean takesProgram = type == RunCommand.class;
    return command
        .setStopAtPositional(takesProgram)
        .setAllowOptionsAsOptionParameters(takesProgram);
  }

  private static CommandLine nameOnly(Command about) {
    CommandSpec spec = CommandSpec.create();
    spec.usageMessage().description(about.description());
    return new CommandLine(spec);
  }

  /** Reads "anole -n lab list" as "anole list -n lab", as kubectl does. */
  static String[] commandFirst(String[] args) {
    int at = 0;
    while (at < args.length && ClusterOptions.NAMES.contains(args[at].split("=", -1)[0])) {
      at += args[at].contains("=") ? 1 : 2;
    }
    List<String> line = new ArrayList<>(List.of(args));
    if (at < args.length) {
      line.addFirst(line.remove(at));
    }
    return line.toArray(String[]::new);
  }

  private static int reportUsage(CommandLine.ParameterException problem, String[] args) {
    CommandLine command = problem.getCommandLine();
    command.getErr().println("anole: " + problem.getMessage());
    CommandLine.UnmatchedArgumentException.printSuggestions(problem, command.getErr());
    command.getErr().println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return ExitCodes.BAD_INPUT;
  }

  private static int report(Exception problem, CommandLine command) throws Exception {
    if (problem instanceof LogPrinter.ReaderGone) {
      return ExitCodes.BROKEN_PIPE;
    }
    Exception cause =
        problem instanceof UncheckedIOException wrapped
            ? requireNonNull(wrapped.getCause())
            : problem;
    if (!(cause instanceof Problem || cause instanceof IOException)) {
      throw problem;
    }

    command
        .getErr()
        .println(Terminal.ERRORS.eraseLine() + "anole: " + Terminal.printable(Advice.on(cause)));
    return cause instanceof Problem known ? ExitCodes.of(known) : ExitCodes.FAILED;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"anole " + Anole.class.getPackage().getImplementationVersion()};
    }
  }
}
