package dev.anole.eclipse.wizard;

import java.lang.reflect.InvocationTargetException;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.resource.ResourceLocator;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.actions.WorkspaceModifyOperation;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.statushandlers.StatusManager;
import org.eclipse.ui.wizards.newresource.BasicNewResourceWizard;
import org.jspecify.annotations.Nullable;

/** File > New > MPI Job. */
public final class NewJobWizard extends BasicNewResourceWizard {
  @SuppressWarnings("NullAway.Init") // The dialog calls addPages first.
  private NewJobPage page;

  @Override
  protected void initializeDefaultPageImageDescriptor() {
    ResourceLocator.imageDescriptorFromBundle(getClass(), "icons/banner.svg")
        .ifPresent(this::setDefaultPageImageDescriptor);
  }

  @Override
  public void addPages() {
    setWindowTitle("New MPI Job");
    setNeedsProgressMonitor(true);
    page = new NewJobPage(selectedFolder());
    addPage(page);
  }

  private @Nullable IContainer selectedFolder() {
    IResource resource = Adapters.adapt(getSelection().getFirstElement(), IResource.class);
    if (resource == null || resource.getProject() == null || !resource.isAccessible()) {
      return null;
    }
    return resource instanceof IContainer folder ? folder : resource.getParent();
  }

  @Override
  public boolean performFinish() {
    NewJob job = page.job();
    try {
      getContainer()
          .run(
              true,
              true,
              new WorkspaceModifyOperation() {
                @Override
                protected void execute(IProgressMonitor monitor) throws CoreException {
                  job.create(monitor);
                }
              });
    } catch (InterruptedException cancelled) {
      return false;
    } catch (InvocationTargetException e) {
      if (!(e.getCause() instanceof CoreException failure)) {
        throw new IllegalStateException(e.getCause());
      }
      page.setErrorMessage(failure.getMessage());
      return false;
    }
    open(job);
    return true;
  }

  private void open(NewJob job) {
    selectAndReveal(job.jobFile());
    IWorkbenchWindow window = getWorkbench().getActiveWorkbenchWindow();
    try {
      if (window != null && window.getActivePage() != null) {
        IDE.openEditor(window.getActivePage(), job.jobFile());
      }
    } catch (PartInitException e) {
      StatusManager.getManager().handle(e.getStatus(), StatusManager.SHOW | StatusManager.LOG);
    }
  }
}
