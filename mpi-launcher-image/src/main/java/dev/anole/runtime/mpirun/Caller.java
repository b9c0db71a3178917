package dev.anole.runtime.mpirun;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.anole.runtime.message.FromScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The surroundings of the process that runs a command.
 *
 * @param variables its environment, in order
 */
record Caller(Map<String, String> variables) {
  /** Reads /proc, because in the C locale the JVM garbles all that is not ASCII. */
  static Caller current() throws IOException {
    Map<String, String> variables = new LinkedHashMap<>();
    for (String setting : words("/proc/self/environ")) {
      int equals = setting.indexOf('=');
      if (equals > 0) {
        variables.put(setting.substring(0, equals), setting.substring(equals + 1));
      }
    }
    return new Caller(variables);
  }

  /** The arguments of {@code main}, ungarbled. */
  static List<String> arguments(String[] args) throws IOException {
    List<String> all = words("/proc/self/cmdline");
    return all.subList(all.size() - args.length, all.size());
  }

  String socket() throws Refusal {
    return required(FromScript.SOCKET_VARIABLE);
  }

  /** The job's workers, the caller's first. */
  List<HostList.Host> workers() throws Refusal {
    return HostList.ofWords(required("ANOLE_HOSTS"), 1);
  }

  String absolute(String path) throws Refusal {
    String here = required("PWD");
    return path.startsWith("/") ? path : path.isEmpty() ? here : here + "/" + path;
  }

  private String required(String name) throws Refusal {
    String value = variables.get(name);
    if (value == null) {
      throw new Refusal(
          "this command works only in the script of an Anole job ("
              + name
              + " is not set). A job's `command` is started on every rank, and needs no mpirun");
    }
    return value;
  }

  private static List<String> words(String file) throws IOException {
    List<String> words =
        List.of(new String(Files.readAllBytes(Path.of(file)), UTF_8).split("\0", -1));
    return words.subList(0, words.size() - 1);
  }
}
