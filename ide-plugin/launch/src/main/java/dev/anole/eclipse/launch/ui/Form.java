package dev.anole.eclipse.launch.ui;

import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Group;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** Rows of a label, a field, and perhaps a button. */
record Form(Composite parent) {
  private static final int COLUMNS = 3;
  private static final int FIELD_WIDTH = 260;
  private static final int LINES = 3;

  static Form in(Composite outer) {
    Composite composite = new Composite(outer, SWT.NONE);
    GridLayoutFactory.swtDefaults().numColumns(COLUMNS).applyTo(composite);
    return new Form(composite);
  }

  Form group(String title) {
    Group group = new Group(parent, SWT.NONE);
    group.setText(title);
    GridLayoutFactory.swtDefaults().numColumns(COLUMNS).applyTo(group);
    GridDataFactory.fillDefaults().span(COLUMNS, 1).grab(true, false).applyTo(group);
    return new Form(group);
  }

  /** {@code hint} shows while the field is empty. */
  Text text(String label, String hint) {
    label(label, SWT.CENTER);
    Text text = field(new Text(parent, SWT.BORDER), SWT.DEFAULT);
    text.setMessage(hint);
    return text;
  }

  Text lines(String label) {
    label(label, SWT.BEGINNING);
    Text text = new Text(parent, SWT.BORDER | SWT.MULTI | SWT.V_SCROLL);
    text.addListener(SWT.Traverse, key -> key.doit |= key.character == SWT.TAB);
    return field(text, LINES * text.getLineHeight());
  }

  Combo combo(String label, int style) {
    label(label, SWT.CENTER);
    return field(new Combo(parent, style), SWT.DEFAULT);
  }

  /** Follows the field that was made last. */
  Button button(Control field, String text, Runnable action) {
    ((GridData) field.getLayoutData()).horizontalSpan = 1;
    Button button = new Button(parent, SWT.PUSH);
    button.setText(text);
    button.addListener(SWT.Selection, event -> action.run());
    GridDataFactory.fillDefaults().align(SWT.FILL, SWT.BEGINNING).applyTo(button);
    return button;
  }

  Button choice(String text, int style) {
    Button button = new Button(parent, style);
    button.setText(text);
    GridDataFactory.swtDefaults().span(COLUMNS, 1).applyTo(button);
    return button;
  }

  Label note(String text) {
    Label note = new Label(parent, SWT.WRAP);
    note.setText(text);
    GridDataFactory.fillDefaults()
        .span(COLUMNS, 1)
        .grab(true, false)
        .hint(FIELD_WIDTH, SWT.DEFAULT)
        .applyTo(note);
    return note;
  }

  private void label(String text, int alignment) {
    Label label = new Label(parent, SWT.NONE);
    label.setText(text);
    GridDataFactory.swtDefaults().align(SWT.BEGINNING, alignment).applyTo(label);
  }

  private static <T extends Control> T field(T control, int height) {
    GridDataFactory.fillDefaults()
        .align(SWT.FILL, SWT.CENTER)
        .span(COLUMNS - 1, 1)
        .grab(true, false)
        .hint(FIELD_WIDTH, height)
        .applyTo(control);
    return control;
  }
}
