package dev.anole.eclipse.launch.ui;

import dev.anole.client.submit.Recipe;
import dev.anole.eclipse.launch.run.Attribute;
import dev.anole.eclipse.launch.run.JobConfiguration;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Text;

/** What runs, and where. */
@SuppressWarnings("NullAway.Init") // The fields are made in fill.
final class MainTab extends JobTab {
  private Button onCluster;
  private Button local;
  private PlaceFields place;

  MainTab() {
    super("Main", "job");
  }

  @Override
  void fill(Form form) {
    Form job = form.group("Job");
    Text file = bind(Attribute.FILE, job.text("&File:", "a manifest, a JDL file or a source file"));
    job.button(
        file,
        "&Browse...",
        () ->
            browse("Choose the Job's File", false, MainTab::mayLeadToAJob)
                .forEach(chosen -> file.setText(chosen.getFullPath().toString())));
    bind(Attribute.ARGUMENTS, job.text("Ar&guments:", "added to the program's own"));
    bind(Attribute.TYPED_INPUT, job.choice("Take &input from the console", SWT.CHECK));

    Form where = form.group("Where");
    onCluster = where.choice("On a cl&uster", SWT.RADIO);
    local = bind(Attribute.LOCAL, where.choice("On t&his machine", SWT.RADIO));
    local.addListener(SWT.Selection, event -> place.setEnabled(!local.getSelection()));
    place = new PlaceFields(where, JobConfiguration::target, this::changed);
  }

  private static boolean mayLeadToAJob(IResource resource) {
    return resource.getType() != IResource.FILE || isJobFile(resource.getName());
  }

  private static boolean isJobFile(String name) {
    return Recipe.isSource(name) || name.matches("(?is).*[.](ya?ml|json|jdl)");
  }

  @Override
  public void setDefaults(ILaunchConfigurationWorkingCopy copy) {
    if (DebugUITools.getSelectedResource() instanceof IFile file && isJobFile(file.getName())) {
      JobConfiguration.setDefaults(copy, file);
      copy.rename(JobConfiguration.freeName(file, false));
    }
  }

  @Override
  void load(ILaunchConfiguration stored) throws CoreException {
    onCluster.setSelection(!local.getSelection());
    place.set(Attribute.CONTEXT.text(stored), Attribute.NAMESPACE.text(stored));
    place.setEnabled(!local.getSelection());
  }

  @Override
  public void performApply(ILaunchConfigurationWorkingCopy copy) {
    super.performApply(copy);
    Attribute.CONTEXT.set(copy, place.context());
    Attribute.NAMESPACE.set(copy, place.namespace());
    JobConfiguration.mapToFile(copy);
  }

  @Override
  void check(JobConfiguration configuration) throws CoreException {
    var unused = configuration.file();
  }
}
