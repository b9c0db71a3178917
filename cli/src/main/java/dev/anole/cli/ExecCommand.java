package dev.anole.cli;

import static java.util.Objects.requireNonNullElse;

import dev.anole.client.Problem;
import dev.anole.client.connection.PodProcess;
import dev.anole.client.job.Jobs;
import dev.anole.client.job.RunningJob;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jline.terminal.Attributes;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "exec",
    description = "Opens a shell, or runs a command, beside a rank.",
    showEndOfOptionsDelimiterInUsageHelp = true,
    footer = {
      "",
      "Examples:",
      "  anole exec heat --rank 3",
      "  anole exec heat --rank 0 -- tail -n 5 residuals.dat"
    })
final class ExecCommand implements Callable<Integer> {
  /** A shell may be silent, or not read, for as long as it likes. */
  private static final Duration FOREVER = Duration.ofDays(365);

  @Parameters(index = "0", paramLabel = "JOB", description = "The job's name.")
  private String name = "";

  @Parameters(
      index = "1..*",
      paramLabel = "COMMAND",
      description = "What to run in the ranks' folder (default: a shell).")
  private List<String> command = new ArrayList<>();

  @Option(names = "--rank", paramLabel = "N", description = "In the pod of this rank (default: 0).")
  private @Nullable String rank;

  @Option(
      names = "--worker",
      paramLabel = "WORKER",
      description = "In this worker's pod, by name or number.")
  private @Nullable String worker;

  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (rank != null && worker != null) {
      throw Problem.badInput("name either a --worker or a --rank");
    }
    Jobs jobs = new Jobs(clusterOptions.connect());
    RunningJob job = new RunningJob(jobs, jobs.get(name), console);
    String pod =
        job.find(
            worker != null
                ? new RunningJob.Choice.Named(worker)
                : new RunningJob.Choice.OfRank(requireNonNullElse(rank, "0")));
    boolean onTerminal = Terminal.INPUT.isTerminal() && Terminal.OUTPUT.isTerminal();
    console.clearStatus();
    try (PodProcess process =
        job.exec(
            pod, command, onTerminal ? PodProcess.Mode.TERMINAL : PodProcess.Mode.CLOSABLE_PIPE)) {
      return onTerminal ? converseOnTerminal(process) : converse(process);
    }
  }

  private static int converseOnTerminal(PodProcess process) throws IOException {
    try (org.jline.terminal.Terminal terminal =
        TerminalBuilder.builder().system(true).paused(true).graphemeCluster(false).build()) {
      terminal.enterRawMode(); // Closing undoes it.
      Attributes raw = terminal.getAttributes();
      // The pod's terminal takes Ctrl-C and ends lines. A read waits for its first byte.
      raw.setLocalFlag(Attributes.LocalFlag.ISIG, false);
      raw.setOutputFlag(Attributes.OutputFlag.OPOST, false);
      raw.setControlChar(Attributes.ControlChar.VMIN, 1);
      raw.setControlChar(Attributes.ControlChar.VTIME, 0);
      terminal.setAttributes(raw);
      terminal.handle(
          org.jline.terminal.Terminal.Signal.WINCH, signal -> resize(process, terminal));
      resize(process, terminal);
      return converse(process); // Not by terminal.input(), whose read would block the close.
    }
  }

  private static void resize(PodProcess process, org.jline.terminal.Terminal terminal) {
    try {
      process.resize(terminal.getColumns(), terminal.getRows());
    } catch (IOException e) {
      // The reader meets the lost connection too.
    }
  }

  private static int converse(PodProcess process) throws IOException {
    Thread.ofPlatform().daemon().name("input").start(() -> send(System.in, process));
    OutputStream stdout = new FileOutputStream(FileDescriptor.out);
    OutputStream stderr = new FileOutputStream(FileDescriptor.err);
    for (var piece = process.read(FOREVER); piece.isPresent(); piece = process.read(FOREVER)) {
      byte[] bytes = new byte[piece.get().bytes().remaining()];
      piece.get().bytes().get(bytes);
      (piece.get().stderr() ? stderr : stdout).write(bytes);
    }
    return process.exitCode();
  }

  private static void send(InputStream input, PodProcess process) {
    byte[] buffer = new byte[32 << 10];
    try {
      try {
        for (int count; (count = input.read(buffer)) >= 0; ) {
          process.write(buffer, 0, count, FOREVER);
        }
      } finally {
        process.endInput(FOREVER);
      }
    } catch (IOException e) {
      // The command has ended.
    }
  }
}
