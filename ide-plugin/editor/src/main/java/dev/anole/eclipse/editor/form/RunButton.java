package dev.anole.eclipse.editor.form;

import dev.anole.eclipse.editor.JobEditor;
import java.util.Optional;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.Platform;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.ui.ILaunchShortcut;
import org.eclipse.jface.dialogs.ErrorDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.forms.widgets.FormToolkit;

/**
 * Does what Run As does. The editor finds the launch shortcut by its id, and so works without it.
 */
final class RunButton {
  private static final String SHORTCUT = "dev.anole.eclipse.launch.shortcut";

  private RunButton() {}

  static Optional<Button> create(FormToolkit toolkit, Composite parent, JobEditor editor) {
    for (IConfigurationElement shortcut :
        Platform.getExtensionRegistry()
            .getConfigurationElementsFor("org.eclipse.debug.ui.launchShortcuts")) {
      if (SHORTCUT.equals(shortcut.getAttribute("id"))) {
        Button button = toolkit.createButton(parent, "Run Job", SWT.PUSH);
        button.setToolTipText("Run As > MPI Job");
        GridDataFactory.defaultsFor(button).applyTo(button);
        button.addListener(SWT.Selection, event -> launch(shortcut, editor));
        return Optional.of(button);
      }
    }
    return Optional.empty();
  }

  private static void launch(IConfigurationElement shortcut, JobEditor editor) {
    try {
      ((ILaunchShortcut) shortcut.createExecutableExtension("class"))
          .launch(editor, ILaunchManager.RUN_MODE);
    } catch (CoreException e) {
      ErrorDialog.openError(editor.getSite().getShell(), "Run Job", null, e.getStatus());
    }
  }
}
