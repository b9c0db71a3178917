package dev.anole.eclipse.launch.ui;

import dev.anole.eclipse.launch.run.Attribute;
import dev.anole.eclipse.launch.run.JobConfiguration;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Text;

/** The files that go with the job, and those that come back. */
final class SandboxTab extends JobTab {
  SandboxTab() {
    super("Sandbox", "sandbox");
  }

  @Override
  void fill(Form form) {
    Form input = form.group("To every worker");
    input.note("Beside the job's own. One on each line, as a path from the folder of its file.");
    paths(input, Attribute.INPUTS, "&Input files:", "A&dd...");

    Form output = form.group("Back into the workspace");
    output.note(
        "Beside the job's own. One on each line, such as *.dat. Without any, a source file's job"
            + " keeps all that it writes.");
    bind(Attribute.OUTPUTS, output.lines("&Output files:"));
    Text folder =
        bind(Attribute.OUTPUT_FOLDER, output.text("Into &folder:", "that of the job's file"));
    output.button(
        folder,
        "&Browse...",
        () ->
            browse("Choose the Output Folder", false, each -> each.getType() != IResource.FILE)
                .forEach(chosen -> folder.setText(chosen.getFullPath().toString())));
    output.note("Each run gets a new folder there, such as heat-output, with its log.");
    bind(
        Attribute.LEAVE_OUTPUT,
        output.choice("&Leave the output on the cluster when the job ends", SWT.CHECK));
  }

  @Override
  void check(JobConfiguration configuration) throws CoreException {
    var unused = configuration.outputParent();
  }
}
