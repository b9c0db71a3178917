package dev.anole.eclipse.launch.run;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.IResourceChangeListener;
import org.eclipse.core.resources.IResourceDelta;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ILog;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;

/** Points launch configurations at their files again when those are renamed or moved. */
public final class MovedFiles implements IResourceChangeListener {
  /** In the order in which they happened; each has new paths by old ones. */
  private final Queue<Map<IPath, IPath>> changes = new ConcurrentLinkedQueue<>();

  private final Job follower =
      Job.createSystem(
          "Updating MPI job configurations",
          monitor -> {
            follow();
          });

  @Override
  public void resourceChanged(IResourceChangeEvent event) {
    Map<IPath, IPath> moves = new HashMap<>();
    Deque<IResourceDelta> unseen = new ArrayDeque<>(List.of(event.getDelta()));
    while (!unseen.isEmpty()) {
      IResourceDelta delta = unseen.remove();
      if ((delta.getFlags() & IResourceDelta.MOVED_TO) != 0) {
        moves.put(delta.getFullPath(), delta.getMovedToPath());
      }
      unseen.addAll(List.of(delta.getAffectedChildren()));
    }
    if (!moves.isEmpty()) {
      changes.add(moves);
      follower.schedule();
    }
  }

  private void follow() throws CoreException {
    for (Map<IPath, IPath> moves; (moves = changes.poll()) != null; ) {
      for (ILaunchConfiguration stored : JobConfiguration.all()) {
        try {
          follow(stored, moves);
        } catch (CoreException e) {
          ILog.of(getClass()).warn("Cannot update " + stored.getName() + ".", e);
        }
      }
    }
  }

  private static void follow(ILaunchConfiguration stored, Map<IPath, IPath> moves)
      throws CoreException {
    ILaunchConfigurationWorkingCopy copy = stored.getWorkingCopy();
    for (Attribute attribute : List.of(Attribute.FILE, Attribute.OUTPUT_FOLDER)) {
      IPath moved = moves.get(IPath.forPosix(attribute.text(stored)).makeAbsolute());
      if (moved != null) {
        attribute.set(copy, moved.toString());
      }
    }
    if (copy.isDirty()) {
      JobConfiguration.mapToFile(copy);
      copy.doSave();
    }
  }
}
