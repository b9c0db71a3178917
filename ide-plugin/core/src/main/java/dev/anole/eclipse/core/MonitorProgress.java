package dev.anole.eclipse.core;

import dev.anole.client.Progress;
import dev.anole.client.Sizes;
import org.eclipse.core.runtime.ILog;
import org.eclipse.core.runtime.IProgressMonitor;

/** Shows the client's progress in Eclipse's. */
final class MonitorProgress implements Progress {
  private final IProgressMonitor monitor;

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
}
