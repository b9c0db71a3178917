package dev.anole.eclipse.launch;

import dev.anole.eclipse.launch.run.MovedFiles;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.ResourcesPlugin;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** From the plug-in's first use on, launch configurations follow their files. */
public final class Activator implements BundleActivator {
  private final MovedFiles movedFiles = new MovedFiles();

  @Override
  public void start(BundleContext context) {
    ResourcesPlugin.getWorkspace()
        .addResourceChangeListener(movedFiles, IResourceChangeEvent.POST_CHANGE);
  }

  @Override
  public void stop(BundleContext context) {
    ResourcesPlugin.getWorkspace().removeResourceChangeListener(movedFiles);
  }
}
