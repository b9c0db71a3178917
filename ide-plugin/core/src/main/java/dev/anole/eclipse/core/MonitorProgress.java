package dev.anole.eclipse.core;

import dev.anole.client.Progress;
import dev.anole.client.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.core.runtime.ILog;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;

/** Shows the client's progress in Eclipse's. */
final class MonitorProgress implements Progress {
  private static final int MOST_SHOWN = 5;

  private final IProgressMonitor monitor;
  private final List<String> warnings = new CopyOnWriteArrayList<>();

  MonitorProgress(String task, IProgressMonitor monitor) {
    this.monitor = monitor;
    monitor.beginTask(task, IProgressMonitor.UNKNOWN);
  }

  @Override
  public void waiting(String what) {
    monitor.subTask(what);
  }

  @Override
  public void moved(String what, long done, long total) {
    monitor.subTask(what + ": " + Sizes.text(done) + " of " + Sizes.text(total));
  }

  @Override
  public void note(String sentence) {
    monitor.subTask(sentence);
    ILog.of(getClass()).info(Tasks.sentence(sentence));
  }

  @Override
  public void warn(String sentence) {
    note(sentence);
    warnings.add(Tasks.sentence(sentence));
  }

  /** A warning makes an error of any outcome, since only errors are shown. */
  IStatus withWarnings(IStatus outcome) {
    if (warnings.isEmpty()) {
      return outcome;
    }
    List<String> lines =
        new ArrayList<>(warnings.subList(0, Math.min(warnings.size(), MOST_SHOWN)));
    if (warnings.size() > MOST_SHOWN) {
      lines.add("The Error Log has " + (warnings.size() - MOST_SHOWN) + " more.");
    }
    if (outcome.getSeverity() == IStatus.ERROR) {
      lines.addFirst(outcome.getMessage());
    }
    return Status.error(String.join("\n", lines));
  }
}
