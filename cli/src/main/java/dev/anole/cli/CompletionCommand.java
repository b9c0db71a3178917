package dev.anole.cli;

import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "completion",
    description = "Prints a script with which bash or zsh completes commands and options.",
    footer = {"", "Examples:", "  source <(anole completion)      in ~/.bashrc or ~/.zshrc"})
final class CompletionCommand implements Callable<Integer> {
  enum ShellKind {
    BASH,
    ZSH
  }

  @SuppressWarnings("unused") // It is kubectl's habit to name one.
  @Parameters(
      arity = "0..1",
      paramLabel = "SHELL",
      description = "bash or zsh; the script is the same.")
  private ShellKind shell = ShellKind.BASH;

  @Mixin private Console console = new Console();

  @Override
  public Integer call() {
    console.out().append(AutoComplete.bash("anole", Anole.commandLine())).flush();
    return ExitCodes.OK;
  }
}
