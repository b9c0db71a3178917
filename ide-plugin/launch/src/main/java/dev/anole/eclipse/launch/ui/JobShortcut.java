package dev.anole.eclipse.launch.ui;

import dev.anole.eclipse.core.Tasks;
import dev.anole.eclipse.launch.Ui;
import dev.anole.eclipse.launch.run.Attribute;
import dev.anole.eclipse.launch.run.JobConfiguration;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.ILaunchShortcut;
import org.eclipse.jface.viewers.ISelection;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.window.Window;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.dialogs.ElementListSelectionDialog;
import org.eclipse.ui.ide.ResourceUtil;
import org.jspecify.annotations.Nullable;

/** Run As > MPI Job: launches a file's configuration, and makes one if it has none. */
public class JobShortcut implements ILaunchShortcut {
  /** Run As > Local MPI Job. */
  public static final class Local extends JobShortcut {
    @Override
    boolean isLocal() {
      return true;
    }
  }

  boolean isLocal() {
    return false;
  }

  @Override
  public void launch(ISelection selection, String mode) {
    if (selection instanceof IStructuredSelection chosen) {
      launch(ResourceUtil.getFile(chosen.getFirstElement()), mode);
    }
  }

  @Override
  public void launch(IEditorPart editor, String mode) {
    launch(ResourceUtil.getFile(editor.getEditorInput()), mode);
  }

  private void launch(@Nullable IFile file, String mode) {
    if (file != null) {
      Tasks.start(
          "Launching " + file.getName(),
          progress -> {
            List<ILaunchConfiguration> found = configurations(file, isLocal());
            Ui.later(() -> choose(found, mode));
          });
    }
  }

  private static synchronized List<ILaunchConfiguration> configurations(IFile file, boolean local)
      throws CoreException {
    List<ILaunchConfiguration> fitting = new ArrayList<>();
    List<ILaunchConfiguration> elsewhere = new ArrayList<>();
    for (ILaunchConfiguration stored : JobConfiguration.all()) {
      if (stored.exists() && names(stored, file)) {
        (Attribute.LOCAL.isSet(stored) == local ? fitting : elsewhere).add(stored);
      }
    }
    if (!fitting.isEmpty()) {
      return fitting;
    }
    // Arguments and input files are as much needed here as there.
    ILaunchConfigurationWorkingCopy copy =
        elsewhere.size() == 1
            ? elsewhere.getFirst().copy(JobConfiguration.freeName(file, local))
            : JobConfiguration.create(file, local);
    Attribute.LOCAL.set(copy, local);
    return List.of(copy.doSave());
  }

  private static boolean names(ILaunchConfiguration stored, IFile file) {
    try {
      return IPath.forPosix(Attribute.FILE.text(stored)).makeAbsolute().equals(file.getFullPath());
    } catch (CoreException unreadable) {
      return false;
    }
  }

  private static void choose(List<ILaunchConfiguration> found, String mode) {
    if (found.size() == 1) {
      DebugUITools.launch(found.getFirst(), mode);
      return;
    }
    ElementListSelectionDialog dialog =
        new ElementListSelectionDialog(
            Ui.shell(),
            LabelProvider.createTextProvider(each -> ((ILaunchConfiguration) each).getName()));
    dialog.setTitle("Run MPI Job");
    dialog.setMessage("The file has several &configurations. Choose one:");
    dialog.setElements(found.toArray());
    if (dialog.open() == Window.OK) {
      DebugUITools.launch((ILaunchConfiguration) dialog.getFirstResult(), mode);
    }
  }
}
