package dev.anole.eclipse.launch.run;

import dev.anole.eclipse.launch.console.JobConsole;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchListener;
import org.eclipse.debug.core.ILaunchManager;

/** A launch that has ended and its consoles go away together, as Eclipse's own do. */
final class LaunchConsoles implements ILaunchListener {
  private final ILaunchManager manager = DebugPlugin.getDefault().getLaunchManager();
  private final ILaunch launch;
  private final List<JobConsole> consoles;

  private LaunchConsoles(ILaunch launch, List<JobConsole> consoles) {
    this.launch = launch;
    this.consoles = new CopyOnWriteArrayList<>(consoles);
  }

  static void tie(ILaunch launch, List<JobConsole> consoles) {
    LaunchConsoles tie = new LaunchConsoles(launch, consoles);
    tie.manager.addLaunchListener(tie);
    consoles.forEach(console -> console.onClose(() -> tie.closed(console)));
  }

  private void closed(JobConsole console) {
    if (consoles.remove(console) && consoles.isEmpty() && launch.isTerminated()) {
      manager.removeLaunch(launch);
    }
  }

  @Override
  public void launchRemoved(ILaunch removed) {
    if (removed.equals(launch)) {
      manager.removeLaunchListener(this);
      List<JobConsole> left = List.copyOf(consoles);
      consoles.clear();
      if (launch.isTerminated()) {
        left.forEach(JobConsole::remove);
      }
    }
  }

  @Override
  public void launchAdded(ILaunch added) {}

  @Override
  public void launchChanged(ILaunch changed) {}
}
