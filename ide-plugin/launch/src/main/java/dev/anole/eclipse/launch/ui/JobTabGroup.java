package dev.anole.eclipse.launch.ui;

import java.util.Set;
import org.eclipse.debug.ui.AbstractLaunchConfigurationTabGroup;
import org.eclipse.debug.ui.CommonTab;
import org.eclipse.debug.ui.EnvironmentTab;
import org.eclipse.debug.ui.ILaunchConfigurationDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Group;

/** The tabs of an MPI job. Eclipse's own two are shown without what only a process here has. */
public final class JobTabGroup extends AbstractLaunchConfigurationTabGroup {
  @Override
  public void createTabs(ILaunchConfigurationDialog dialog, String mode) {
    setTabs(new MainTab(), new WorkersTab(), new SandboxTab(), new Variables(), new Common());
  }

  private static void hide(Control control) {
    control.setVisible(false);
    GridDataFactory.swtDefaults().exclude(true).applyTo(control);
  }

  /** The variables are always added to the ranks' own. */
  private static final class Variables extends EnvironmentTab {
    @Override
    protected void createAppendReplace(Composite parent) {
      super.createAppendReplace(parent);
      hide(appendEnvironment.getParent());
    }
  }

  /** The tab has no API for its parts. In another language they stay, and have no effect. */
  private static final class Common extends CommonTab {
    private static final Set<String> UNUSED = Set.of("Encoding", "Standard Input and Output");

    @Override
    public void createControl(Composite parent) {
      super.createControl(parent);
      hideUnused((Composite) getControl());
    }

    private static void hideUnused(Composite parent) {
      for (Control child : parent.getChildren()) {
        if (child instanceof Group group && UNUSED.contains(group.getText())) {
          hide(group);
        }
      }
    }
  }
}
