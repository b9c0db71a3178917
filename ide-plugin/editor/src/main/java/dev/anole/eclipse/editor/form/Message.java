package dev.anole.eclipse.editor.form;

import static java.util.stream.Collectors.joining;

import dev.anole.crds.formats.Diagnostic;
import dev.anole.eclipse.editor.text.Finding;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.ui.ISharedImages;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.forms.widgets.FormToolkit;

/** An icon and some lines of text, which take no room while there are none. */
final class Message {
  private static final int MOST_SHOWN = 3;

  private final Composite row;
  private final Label icon;
  private final Label text;

  Message(FormToolkit toolkit, Composite parent, int span) {
    row = toolkit.createComposite(parent);
    GridLayoutFactory.fillDefaults().numColumns(2).applyTo(row);
    GridDataFactory.fillDefaults().span(span, 1).grab(true, false).applyTo(row);
    icon = toolkit.createLabel(row, "");
    GridDataFactory.swtDefaults().align(SWT.BEGINNING, SWT.BEGINNING).applyTo(icon);
    text = toolkit.createLabel(row, "", SWT.WRAP);
    GridDataFactory.fillDefaults().grab(true, false).hint(100, SWT.DEFAULT).applyTo(text);
    include(row, false);
  }

  /** Shows or hides a control of a grid, and tells whether that is a change. */
  static boolean include(Control control, boolean included) {
    GridData data = (GridData) control.getLayoutData();
    boolean changed = data.exclude == included;
    data.exclude = !included;
    control.setVisible(included);
    return changed;
  }

  /** Tells whether it has changed. */
  boolean show(List<Finding> findings, Function<Finding, String> wording) {
    List<Finding> worstFirst =
        findings.stream()
            .sorted(Comparator.comparing(finding -> finding.diagnostic().severity()))
            .toList();
    String lines = worstFirst.stream().limit(MOST_SHOWN).map(wording).collect(joining("\n"));
    return show(
        worstFirst.isEmpty()
            ? Diagnostic.Severity.NOTE
            : worstFirst.getFirst().diagnostic().severity(),
        findings.size() > MOST_SHOWN
            ? lines + "\nand " + (findings.size() - MOST_SHOWN) + " more"
            : lines);
  }

  boolean show(Diagnostic.Severity severity, String lines) {
    String escaped = lines.replace("&", "&&");
    if (text.getText().equals(escaped)) {
      return false;
    }
    String image =
        switch (severity) {
          case ERROR -> ISharedImages.IMG_OBJS_ERROR_TSK;
          case WARNING -> ISharedImages.IMG_OBJS_WARN_TSK;
          case NOTE -> ISharedImages.IMG_OBJS_INFO_TSK;
        };
    icon.setImage(PlatformUI.getWorkbench().getSharedImages().getImage(image));
    text.setText(escaped);
    include(row, !lines.isEmpty());
    return true;
  }
}
