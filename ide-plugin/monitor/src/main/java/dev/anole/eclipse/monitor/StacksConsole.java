package dev.anole.eclipse.monitor;

import dev.anole.client.job.RunningJob;
import dev.anole.eclipse.core.JobHandle;
import dev.anole.eclipse.core.Tasks;
import dev.anole.eclipse.launch.SourceLinks;
import dev.anole.protocol.door.StackGroup;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.Stream;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.console.ConsolePlugin;
import org.eclipse.ui.console.IConsole;
import org.eclipse.ui.console.IConsoleManager;
import org.eclipse.ui.console.MessageConsole;

/** Shows where a job's ranks stand, in a console whose source lines are links. */
final class StacksConsole {
  private static final String JOB = "dev.anole.eclipse.monitor.stacksOf";

  private StacksConsole() {}

  static void show(JobHandle job) {
    Tasks.start(
        "Taking the stacks of " + job.name(),
        progress -> {
          String text =
              StackGroup.text(
                  job.visit((jobs, now) -> new RunningJob(jobs, now, progress).stacks()));
          PlatformUI.getWorkbench().getDisplay().asyncExec(() -> open(job, text));
        });
  }

  private static void open(JobHandle job, String text) {
    IConsoleManager manager = ConsolePlugin.getDefault().getConsoleManager();
    manager.removeConsoles(
        Stream.of(manager.getConsoles())
            .filter(
                console ->
                    console instanceof MessageConsole earlier
                        && job.uid().equals(earlier.getAttribute(JOB)))
            .toArray(IConsole[]::new));
    String time =
        DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT)
            .format(Instant.now().atZone(ZoneId.systemDefault()));
    MessageConsole console =
        new MessageConsole("Stacks of " + job.name() + " at " + time, Icon.STACKS.descriptor());
    console.setAttribute(JOB, job.uid());
    console.setConsoleAutoScrollLock(true);
    SourceLinks.link(console, job);
    manager.addConsoles(new IConsole[] {console});
    console.newMessageStream().println(text);
    manager.showConsoleView(console);
  }
}
