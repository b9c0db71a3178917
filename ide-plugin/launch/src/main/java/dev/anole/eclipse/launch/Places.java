package dev.anole.eclipse.launch;

import dev.anole.eclipse.launch.ui.PlacesDialog;
import org.eclipse.swt.widgets.Shell;

/** The context and namespace that the workspace works in. */
public final class Places {
  private Places() {}

  /** Asks for them, and stores the answer in the settings. */
  public static void choose(Shell shell) {
    new PlacesDialog(shell).open();
  }
}
