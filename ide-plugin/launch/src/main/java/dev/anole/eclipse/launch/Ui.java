package dev.anole.eclipse.launch;

import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.swt.SWTException;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PlatformUI;
import org.jspecify.annotations.Nullable;

/** The way from background work to the workbench. */
public final class Ui {
  private Ui() {}

  /** Runs on the UI thread, unless the workbench has closed by then. */
  public static void later(Runnable work) {
    try {
      if (PlatformUI.isWorkbenchRunning()) {
        PlatformUI.getWorkbench().getDisplay().asyncExec(work);
      }
    } catch (SWTException displayIsGone) {
      // Nobody is left to see it.
    }
  }

  public static @Nullable IWorkbenchPage page() {
    IWorkbenchWindow active = PlatformUI.getWorkbench().getActiveWorkbenchWindow();
    IWorkbenchWindow[] all = PlatformUI.getWorkbench().getWorkbenchWindows();
    return active != null ? active.getActivePage() : all.length > 0 ? all[0].getActivePage() : null;
  }

  public static @Nullable Shell shell() {
    return PlatformUI.getWorkbench().getModalDialogShellProvider().getShell();
  }

  public static ImageDescriptor icon(String name) {
    return ImageDescriptor.createFromURLSupplier(
        true, () -> Ui.class.getResource("/icons/" + name + ".svg"));
  }
}
