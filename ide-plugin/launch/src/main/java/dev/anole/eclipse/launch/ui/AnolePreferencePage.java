package dev.anole.eclipse.launch.ui;

import dev.anole.eclipse.core.Settings;
import java.util.Map;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.preference.PreferencePage;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchPreferencePage;

/** Where jobs run unless their launch configuration says otherwise. */
@SuppressWarnings("NullAway.Init") // The fields are made in createContents.
public final class AnolePreferencePage extends PreferencePage implements IWorkbenchPreferencePage {
  private Text kubeconfig;
  private PlaceFields place;
  private Text command;

  @Override
  public void init(IWorkbench workbench) {
    setDescription("Where MPI jobs run. Credentials stay in the kubeconfig.");
  }

  @Override
  protected Control createContents(Composite parent) {
    Form page = Form.in(parent);
    GridLayoutFactory.fillDefaults().numColumns(3).applyTo(page.parent());
    Form cluster = page.group("Cluster");
    kubeconfig = cluster.text("&Kubeconfig:", "as kubectl: KUBECONFIG or ~/.kube/config");
    cluster.button(kubeconfig, "&Browse...", () -> browse(kubeconfig));
    place =
        new PlaceFields(
            cluster,
            (context, namespace) -> Settings.target(kubeconfig.getText(), context, namespace),
            () -> {});
    kubeconfig.addListener(SWT.Modify, event -> place.refresh());
    Form local = page.group("Local jobs (Linux only)");
    command = local.text("anole co&mmand:", "anole on the PATH");
    local.button(command, "B&rowse...", () -> browse(command));

    kubeconfig.setText(Settings.get(Settings.KUBECONFIG));
    place.set(Settings.get(Settings.CONTEXT), Settings.get(Settings.NAMESPACE));
    command.setText(Settings.get(Settings.COMMAND));
    Dialog.applyDialogFont(page.parent());
    return page.parent();
  }

  private void browse(Text field) {
    String chosen = new FileDialog(getShell(), SWT.OPEN).open();
    if (chosen != null) {
      field.setText(chosen);
    }
  }

  @Override
  protected void performDefaults() {
    kubeconfig.setText("");
    place.set("", "");
    command.setText("");
    super.performDefaults();
  }

  @Override
  public boolean performOk() {
    Settings.store(
        Map.of(
            Settings.KUBECONFIG, kubeconfig.getText().strip(),
            Settings.CONTEXT, place.context(),
            Settings.NAMESPACE, place.namespace(),
            Settings.COMMAND, command.getText().strip()));
    return true;
  }
}
