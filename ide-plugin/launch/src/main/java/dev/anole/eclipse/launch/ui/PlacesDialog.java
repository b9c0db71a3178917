package dev.anole.eclipse.launch.ui;

import dev.anole.eclipse.core.Settings;
import java.util.Map;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;

/** Asks for the workspace's context and namespace. */
@SuppressWarnings("NullAway.Init") // The fields are made in createDialogArea.
public final class PlacesDialog extends Dialog {
  private PlaceFields place;

  public PlacesDialog(Shell parent) {
    super(parent);
  }

  @Override
  protected void configureShell(Shell shell) {
    super.configureShell(shell);
    shell.setText("Choose Context and Namespace");
  }

  @Override
  protected Control createDialogArea(Composite parent) {
    Composite area = (Composite) super.createDialogArea(parent);
    Form form = Form.in(area);
    GridDataFactory.fillDefaults()
        .grab(true, true)
        .hint(convertWidthInCharsToPixels(70), SWT.DEFAULT)
        .applyTo(form.parent());
    form.note("An empty field leaves the choice to the kubeconfig.");
    place = new PlaceFields(form, Settings::target, () -> {});
    place.set(Settings.get(Settings.CONTEXT), Settings.get(Settings.NAMESPACE));
    applyDialogFont(area);
    return area;
  }

  @Override
  protected boolean isResizable() {
    return true;
  }

  @Override
  protected void okPressed() {
    Settings.store(
        Map.of(Settings.CONTEXT, place.context(), Settings.NAMESPACE, place.namespace()));
    super.okPressed();
  }
}
