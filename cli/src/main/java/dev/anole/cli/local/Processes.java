package dev.anole.cli.local;

import dev.anole.protocol.link.Credential;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.manager.RuntimeEnvironment;
import dev.anole.protocol.manager.RuntimeLayout.Program;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Starts a local job's coordinator, agents and store. */
final class Processes {
  /** One machine has no use for fast networks, and probing for them costs a rank a second. */
  private static final Map<String, String> ONE_MACHINE =
      Map.of(
          "OMPI_MCA_pml",
          "ob1",
          "OMPI_MCA_btl",
          "self,vader,tcp",
          "UCX_MEM_EVENTS",
          "no",
          "UCX_NET_DEVICES",
          "lo",
          "FI_PROVIDER",
          "tcp",
          "FI_TCP_IFACE",
          "lo");

  private final LocalJob job;
  private final Function<Program, List<String>> commands;
  private final Endpoint manager;
  private final Path scratch;
  private final Path files;

  Processes(
      LocalJob job,
      Function<Program, List<String>> commands,
      Endpoint manager,
      Path scratch,
      Path files) {
    this.job = job;
    this.files = files;
    this.commands = commands;
    this.manager = manager;
    this.scratch = scratch;
  }

  LocalJob.Doors doors() {
    return new LocalJob.Doors(scratch.resolve("launcher"), scratch.resolve("store"));
  }

  Process startStore(Credential credential) throws IOException {
    ProcessBuilder builder = builder(Program.STORE, credential);
    builder.environment().put(RuntimeEnvironment.DOOR, doors().store().toString());
    builder.environment().put(RuntimeEnvironment.WORKSPACE, files.resolve("store").toString());
    return builder.start();
  }

  Process startCoordinator(Credential credential) throws IOException {
    ProcessBuilder builder = builder(Program.COORDINATOR, credential);
    builder.environment().put(RuntimeEnvironment.DOOR, doors().launcher().toString());
    builder.environment().put(RuntimeEnvironment.EPOCH, Integer.toString(LocalManager.EPOCH));
    return builder.start();
  }

  Process startAgent(int number, Credential credential, Optional<Endpoint> coordinator)
      throws IOException {
    ProcessBuilder builder = builder(Program.AGENT, credential);
    Map<String, String> environment = builder.environment();
    environment.put(RuntimeEnvironment.WORKER, Integer.toString(number));
    environment.put(RuntimeEnvironment.WORKER_NAME, job.plan().workerName(number));
    environment.put(RuntimeEnvironment.WORKSPACE, files.resolve("worker-" + number).toString());
    job.variables()
        .forEach(
            (name, value) -> {
              if (!name.startsWith(RuntimeEnvironment.PREFIX)) {
                environment.put(name, value);
              }
            });
    job.workingDir().ifPresent(folder -> builder.directory(folder.toFile()));
    environment.put(RuntimeEnvironment.SCRATCH, scratch.toString());
    coordinator.ifPresent(
        found -> environment.put(RuntimeEnvironment.COORDINATOR, found.toString()));
    ONE_MACHINE.forEach(environment::putIfAbsent);
    // Workers pass for separate hosts, and Open MPI would not try loopback between those.
    if (!environment.containsKey("OMPI_MCA_btl_tcp_if_exclude")) {
      environment.putIfAbsent("OMPI_MCA_btl_tcp_if_include", "lo");
    }
    return builder.start();
  }

  /** The pipe to its standard input is the tether that ends it if this command is killed. */
  private ProcessBuilder builder(Program program, Credential credential) {
    // In a session of its own it misses the terminal's Ctrl-C, which would look like a lost worker.
    List<String> command = new ArrayList<>(List.of("setsid"));
    command.addAll(commands.apply(program));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectOutput(Redirect.INHERIT)
            .redirectError(Redirect.INHERIT);
    Map<String, String> environment = builder.environment();
    environment.put(RuntimeEnvironment.CREDENTIAL, credential.secretText());
    environment.put(RuntimeEnvironment.MANAGER, manager.toString());
    environment.put(RuntimeEnvironment.LISTEN, manager.host());
    environment.put(RuntimeEnvironment.TETHERED, "true");
    return builder;
  }
}
