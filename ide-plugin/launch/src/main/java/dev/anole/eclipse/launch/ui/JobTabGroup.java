package dev.anole.eclipse.launch.ui;

import java.util.Set;
import org.eclipse.debug.ui.AbstractLaunchConfigurationTabGroup;
import org.eclipse.debug.ui.CommonTab;
import org.eclipse.debug.ui.EnvironmentTab;
import org.eclipse.debug.ui.ILaunchConfigurationDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Group;

/** The tabs of an MPI job. Eclipse's own two are shown without what only a process here has. */
public final class JobTabGroup extends AbstractLaunchConfigurationTabGroup {
  @Override
  public void createTabs(ILaunchConfigurationDialog dialog, String mode) {
    setTabs(
        new MainTab(),
        new WorkersTab(),
        new SandboxTab(),
        new CompilerTab(),
        new Variables(),
        new Common());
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
    private static final Set<String> UNUSED =
        Set.of(
            "Encoding",
            "Standard Input and Output",
            "Terminate child-processes if terminating the launched process");

    @Override
    public void createControl(Composite parent) {
      super.createControl(parent);
      hideUnused((Composite) getControl());
    }

    private static void hideUnused(Composite parent) {
      for (Control child : parent.getChildren()) {
        String text =
            switch (child) {
              case Group group -> group.getText();
              case Button button -> button.getText();
              default -> "";
            };
        if (UNUSED.contains(text.replace("&", ""))) {
          hide(child);
        }
      }
      GridLayoutFactory.swtDefaults().applyTo(parent);
    }
  }
}
