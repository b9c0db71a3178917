package dev.anole.eclipse.launch.console;

import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** Where the user types a job's standard input. Output cannot run into a half-typed line here. */
final class InputRow {
  private final Composite row;
  private final Text field;

  InputRow(Composite parent, JobConsole console) {
    row = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(3).margins(4, 2).applyTo(row);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(row);
    new Label(row, SWT.NONE).setText("&Input:");
    field = new Text(row, SWT.BORDER);
    field.setMessage("Enter sends a line to rank 0");
    GridDataFactory.swtDefaults().align(SWT.FILL, SWT.CENTER).grab(true, false).applyTo(field);
    field.addListener(
        SWT.DefaultSelection,
        event -> {
          console.type(field.getText());
          field.setText("");
        });
    Button end = new Button(row, SWT.PUSH);
    end.setText("En&d Input");
    end.addListener(
        SWT.Selection,
        event -> {
          if (!field.getText().isEmpty()) {
            console.type(field.getText());
            field.setText("");
          }
          console.endInput();
        });
  }

  Control control() {
    return row;
  }

  boolean focus() {
    return field.setFocus();
  }

  void begin(char letter) {
    field.setFocus();
    field.setSelection(field.getCharCount());
    field.insert(String.valueOf(letter));
  }
}
