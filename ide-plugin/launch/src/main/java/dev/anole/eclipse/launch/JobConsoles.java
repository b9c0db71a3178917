package dev.anole.eclipse.launch;

import static java.util.Objects.requireNonNullElse;

import dev.anole.eclipse.core.JobHandle;
import dev.anole.eclipse.launch.console.ClusterFeed;
import dev.anole.eclipse.launch.console.JobConsole;
import dev.anole.eclipse.launch.run.Cancellation;
import dev.anole.eclipse.launch.run.Shutdown;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;

/** The consoles of jobs on clusters, one for each. Any thread may call it. */
public final class JobConsoles {
  private static final Map<String, ClusterFeed> BY_UID = new HashMap<>();

  private JobConsoles() {}

  /** Opens or reveals it, with the filter that it has. */
  public static void show(JobHandle job) {
    feed(job).console().show();
  }

  /** The labels are those of {@code RankName.label}; none stand for all. */
  public static void show(JobHandle job, Set<String> rankLabels) {
    JobConsole console = feed(job).console();
    console.showRanks(Set.copyOf(rankLabels));
    console.show();
  }

  public static synchronized Optional<JobConsole> find(JobHandle job) {
    return Optional.ofNullable(BY_UID.get(job.uid())).map(ClusterFeed::console);
  }

  /** Whoever calls this must show the console, since only removing that ends the feed. */
  public static synchronized ClusterFeed feed(JobHandle job) {
    return BY_UID.computeIfAbsent(job.uid(), uid -> open(job));
  }

  private static ClusterFeed open(JobHandle job) {
    JobConsole console = new JobConsole(job.name(), place(job), SourceLinks.opener(job));
    ClusterFeed feed = new ClusterFeed(job, console);
    Shutdown.Registration registration = Shutdown.register(feed::close);
    console.onTerminate(() -> confirmCancel(job));
    console.onClose(
        () -> {
          forget(job);
          registration.withdraw();
          feed.close();
        });
    feed.start();
    return feed;
  }

  private static synchronized void forget(JobHandle job) {
    BY_UID.remove(job.uid());
  }

  /** As in "in lab on my-cluster". */
  public static String place(JobHandle job) {
    return "in "
        + job.target().namespace()
        + " on "
        + requireNonNullElse(job.target().context(), "this cluster");
  }

  /** Unlike a launch's own job, this one may be anybody's. */
  public static void confirmCancel(JobHandle job) {
    int answer =
        MessageDialog.open(
            MessageDialog.QUESTION,
            Ui.shell(),
            "Terminate Job",
            "Cancel " + job.name() + " " + place(job) + "? Its log and output are kept.",
            SWT.NONE,
            "&Terminate",
            IDialogConstants.CANCEL_LABEL);
    if (answer == 0) {
      new Cancellation().request(job);
    }
  }
}
