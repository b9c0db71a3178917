package dev.anole.eclipse.launch.ui;

import dev.anole.eclipse.launch.run.Attribute;
import dev.anole.eclipse.launch.run.JobConfiguration;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;

/** How large the job is, and what happens when it loses a worker. */
@SuppressWarnings("NullAway.Init") // The field is made in fill.
final class WorkersTab extends JobTab {
  private Combo recovery;

  WorkersTab() {
    super("Workers", "workers");
  }

  @Override
  void fill(Form form) {
    form.note("An empty field leaves the file's own value.");
    bind(Attribute.WORKERS, form.text("&Workers:", "the file's, or 1"));
    bind(Attribute.SLOTS, form.text("&Slots per worker:", "the file's, or 1"));
    bind(Attribute.RANKS, form.text("Ran&ks:", "the file's, or one for each slot"));
    bind(Attribute.SPARES, form.text("S&pares:", "the file's, or 0"));
    recovery = form.combo("Rec&overy:", SWT.READ_ONLY);
    // After the first, in the order of JobConfiguration.RECOVERIES.
    recovery.setItems(
        "The file's, or Restart",
        "Spawn: the program replaces lost ranks",
        "Restart: all ranks start again",
        "None: the job fails");
    recovery.addListener(SWT.Selection, event -> changed());
    bind(Attribute.IMAGE, form.text("&Image:", "the file's, or the cluster's toolchain"));
    bind(
        Attribute.ANY_SITE,
        form.choice("Any &grid site: JDL requirements on the names of sites are met", SWT.CHECK));
  }

  @Override
  void load(ILaunchConfiguration stored) throws CoreException {
    recovery.select(JobConfiguration.RECOVERIES.indexOf(Attribute.RECOVERY.text(stored)) + 1);
  }

  @Override
  public void performApply(ILaunchConfigurationWorkingCopy copy) {
    super.performApply(copy);
    int chosen = recovery.getSelectionIndex() - 1;
    Attribute.RECOVERY.set(copy, chosen < 0 ? "" : JobConfiguration.RECOVERIES.get(chosen));
  }

  @Override
  void check(JobConfiguration configuration) throws CoreException {
    var unused = configuration.fields();
  }
}
