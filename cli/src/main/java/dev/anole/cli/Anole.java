package dev.anole.cli;

import java.io.IOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code anole} command. */
@Command(
    name = "anole",
    description = "Runs MPI jobs and keeps them alive.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Anole.Version.class,
    subcommands = RunCommand.class)
public final class Anole {
  private Anole() {}

  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Anole())
        .setCaseInsensitiveEnumValuesAllowed(true)
        // A program's arguments are its own, be they "@file" or "--workers".
        .setExpandAtFiles(false)
        .setStopAtPositional(true)
        .setParameterExceptionHandler(
            (problem, args) -> {
              CommandLine command = problem.getCommandLine();
              command.getErr().println("anole: " + problem.getMessage());
              CommandLine.UnmatchedArgumentException.printSuggestions(problem, command.getErr());
              command
                  .getErr()
                  .println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
              return CommandLine.ExitCode.USAGE;
            })
        .setExecutionExceptionHandler(
            (problem, command, parsed) -> {
              if (!(problem instanceof IOException)) {
                throw problem;
              }
              command.getErr().println("anole: " + problem.getMessage());
              return CommandLine.ExitCode.SOFTWARE;
            });
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"anole " + Anole.class.getPackage().getImplementationVersion()};
    }
  }
}
