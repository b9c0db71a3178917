package dev.anole.eclipse.monitor;

import java.util.List;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.ui.IFolderLayout;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IPerspectiveFactory;
import org.eclipse.ui.console.IConsoleConstants;

/** Files and editor beside the console, above the jobs. It is offered, and never forced. */
public final class JobsPerspective implements IPerspectiveFactory {
  @Override
  public void createInitialLayout(IPageLayout layout) {
    String editors = layout.getEditorArea();
    layout.createFolder("jobs", IPageLayout.BOTTOM, 0.55f, editors).addView(JobsView.ID);
    layout
        .createFolder("files", IPageLayout.LEFT, 0.18f, editors)
        .addView(IPageLayout.ID_PROJECT_EXPLORER);
    IFolderLayout beside = layout.createFolder("output", IPageLayout.RIGHT, 0.55f, editors);
    for (String view :
        List.of(
            IConsoleConstants.ID_CONSOLE_VIEW,
            IPageLayout.ID_PROBLEM_VIEW,
            IPageLayout.ID_PROP_SHEET)) {
      beside.addView(view);
      layout.addShowViewShortcut(view);
    }
    beside.addPlaceholder(IPageLayout.ID_PROGRESS_VIEW);
    layout.addActionSet(IDebugUIConstants.LAUNCH_ACTION_SET);
    layout.addNewWizardShortcut("dev.anole.eclipse.wizard.job");
  }
}
