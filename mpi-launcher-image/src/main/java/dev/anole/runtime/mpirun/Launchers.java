package dev.anole.runtime.mpirun;

import static java.util.stream.Collectors.joining;

import dev.anole.protocol.manager.RuntimeLayout;
import dev.anole.protocol.manager.RuntimeLayout.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** At build time, writes the shell scripts that start this package's programs into a folder. */
public final class Launchers {
  private static final Map<String, Program> COMMANDS =
      Map.of("mpirun", Program.MPIRUN, "mpiexec", Program.MPIRUN, "anole-copy-from", Program.COPY);

  private static final String FIND_ROOT =
      """
      #!/bin/sh
      # Generated from RuntimeLayout. The runtime can be moved, and this file linked to.
      anole_root=$0
      [ ! -L "$0" ] || anole_root=$(readlink -f -- "$0")
      case $anole_root in */*) anole_root=${anole_root%/*}/.. ;; *) anole_root=.. ;; esac
      anole_root=$(CDPATH='' cd -P -- "$anole_root" && pwd)
      export PWD
      """;

  private Launchers() {}

  public static void main(String[] args) throws IOException {
    RuntimeLayout layout = new RuntimeLayout("$anole_root");
    for (Map.Entry<String, Program> command : COMMANDS.entrySet()) {
      String words =
          layout.command(command.getValue()).stream().collect(joining("\" \"", "\"", "\""));
      Files.writeString(
          Path.of(args[0], command.getKey()), FIND_ROOT + "exec " + words + " \"$@\"\n");
    }
  }
}
