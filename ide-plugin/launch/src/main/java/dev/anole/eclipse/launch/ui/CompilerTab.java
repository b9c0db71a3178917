package dev.anole.eclipse.launch.ui;

import dev.anole.client.submit.Recipe;
import dev.anole.eclipse.launch.run.Attribute;
import dev.anole.eclipse.launch.run.JobConfiguration;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** How a source file becomes a program. */
final class CompilerTab extends JobTab {
  CompilerTab() {
    super("Compiler", "compiler");
  }

  @Override
  void fill(Form form) {
    form.note("For a C, C++ or Fortran file, which is compiled where it runs.");
    bind(Attribute.COMPILER_FLAGS, form.text("&Flags:", "in place of -O2, such as -O3 -lfftw3"));
    paths(form, Attribute.MORE_SOURCES, "More &sources:", "A&dd...");
    form.note("One on each line. They are compiled in this order, before the file.");
  }

  @Override
  void load(ILaunchConfiguration stored) throws CoreException {
    for (Control child : ((Composite) getControl()).getChildren()) {
      child.setEnabled(Recipe.isSource(Attribute.FILE.text(stored)));
    }
  }

  @Override
  void check(JobConfiguration configuration) {}
}
