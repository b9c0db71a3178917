package dev.anole.cli;

import dev.anole.cli.local.LocalJob;
import dev.anole.client.Patience;
import dev.anole.client.Problem;
import dev.anole.client.Specs;
import dev.anole.client.connection.Visit;
import dev.anole.client.files.Download;
import dev.anole.client.files.OutputFolder;
import dev.anole.client.files.PackedJob;
import dev.anole.client.job.InputFeeder;
import dev.anole.protocol.door.Door;
import dev.anole.protocol.door.UnixSockets;
import dev.anole.protocol.plan.Workflow;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The user's part in a local job: its files in, its input, and its files out. */
final class LocalVisitor implements LocalJob.Visitor {
  /** A door opens when its JVM has started, which is slow on a busy machine. */
  private static final Duration LONGEST_START = Duration.ofSeconds(60);

  private static final Duration KNOCK_AGAIN = Duration.ofMillis(20);

  private final PackedJob job;
  private final Workflow workflow;
  private final OutputFolder folder;
  private final Console console;
  private @Nullable InputFeeder feeder;
  private boolean ended;

  LocalVisitor(PackedJob job, OutputFolder folder, Console console) {
    this.job = job;
    this.workflow = Specs.plan(job.job()).workflow();
    this.folder = folder;
    this.console = console;
  }

  @Override
  public void started(LocalJob.Doors doors) throws IOException, InterruptedException {
    if (job.upload().isPresent()) {
      try (Visit store = enter(doors.store())) {
        job.upload().get().send(store.door(), console);
      }
    }
    synchronized (this) {
      if (workflow.attended() && !ended) {
        boolean typed = Terminal.INPUT.isTerminal();
        feeder =
            InputFeeder.start(
                () -> enter(doors.launcher()), typed ? new Keyboard() : System.in, typed, console);
      }
    }
  }

  @Override
  public void ended(LocalJob.Doors doors) throws IOException, InterruptedException {
    synchronized (this) {
      ended = true;
      if (feeder != null) {
        feeder.close();
      }
    }
    if (workflow.outputs().isPresent()) {
      try (Visit store = enter(doors.store())) {
        Download.Result result = new Download(folder, console).fetch(store.door());
        if (!OutputOptions.report(
            job.name(),
            result,
            Download.absent(workflow.outputs().get(), result.files()),
            folder,
            console)) {
          throw Problem.failed("not all of the output could be fetched");
        }
      }
    }
  }

  private static Visit enter(Path socket) throws IOException, InterruptedException {
    for (Patience patience = new Patience(); ; Thread.sleep(KNOCK_AGAIN)) {
      try {
        SocketChannel channel = UnixSockets.connect(socket);
        return new Visit(new Door(UnixSockets.converse(channel, Door.INSIDE.otherEnd())), channel);
      } catch (IOException e) {
        if (patience.hasLasted(LONGEST_START)) {
          throw e;
        }
      }
    }
  }
}
