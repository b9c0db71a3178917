package dev.anole.eclipse.editor.form;

import dev.anole.crds.formats.Diagnostic;
import dev.anole.eclipse.editor.text.Finding;
import dev.anole.eclipse.editor.text.FormField;
import dev.anole.eclipse.editor.text.JobForm;
import dev.anole.eclipse.editor.text.Lines;
import java.util.List;
import java.util.function.BiConsumer;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.PixelConverter;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.forms.widgets.FormToolkit;

/** One field of the form: its label, its widget, and under that what is wrong with it. */
final class FieldRow {
  private static final int LABEL_WIDTH_IN_LETTERS = 22;
  private static final int LINES = 3;

  private final FormField field;
  private final Control control;
  private final Message message;
  private List<Finding> problems = List.of();
  private String lock = "";
  private String refusal = "";
  private String keptInstead = "";
  private boolean filling;

  FieldRow(
      FormToolkit toolkit,
      Composite parent,
      FormField field,
      BiConsumer<FieldRow, String> onTyped) {
    this.field = field;
    boolean tall = field.kind().hasManyLines();
    String help = field.description().replace("`", "").replace("&", "&&");
    Label label = toolkit.createLabel(parent, field.label() + ":");
    label.setToolTipText(help);
    int labelWidth =
        Math.max(
            label.computeSize(SWT.DEFAULT, SWT.DEFAULT).x,
            new PixelConverter(parent).convertWidthInCharsToPixels(LABEL_WIDTH_IN_LETTERS));
    GridDataFactory.swtDefaults()
        .align(SWT.BEGINNING, tall ? SWT.BEGINNING : SWT.CENTER)
        .hint(labelWidth, SWT.DEFAULT)
        .applyTo(label);

    control = field.choices().isEmpty() ? text(toolkit, parent) : combo(parent);
    control.setToolTipText(
        help + (field.kind() == FormField.Kind.LINES ? " One on each line." : ""));
    int height = tall ? LINES * ((Text) control).getLineHeight() : SWT.DEFAULT;
    GridDataFactory.fillDefaults().grab(true, false).hint(100, height).applyTo(control);
    control.addListener(
        control instanceof Combo ? SWT.Selection : SWT.Modify,
        event -> {
          if (!filling) {
            onTyped.accept(this, value());
          }
        });
    message = new Message(toolkit, parent, 2);
  }

  private Text text(FormToolkit toolkit, Composite parent) {
    boolean tall = field.kind().hasManyLines();
    int style =
        !tall
            ? SWT.SINGLE
            : SWT.MULTI
                | SWT.V_SCROLL
                | (field.kind() == FormField.Kind.LINES ? SWT.NONE : SWT.WRAP);
    Text text = toolkit.createText(parent, "", style | SWT.BORDER);
    text.setMessage(field.hint());
    if (tall) {
      text.setFont(JFaceResources.getTextFont());
      text.addTraverseListener(
          event ->
              event.doit |=
                  event.detail == SWT.TRAVERSE_TAB_NEXT
                      || event.detail == SWT.TRAVERSE_TAB_PREVIOUS);
    }
    return text;
  }

  private Combo combo(Composite parent) {
    Combo combo = new Combo(parent, SWT.READ_ONLY);
    combo.add("Default (" + field.hint() + ")");
    field.choices().forEach(combo::add);
    // Scrolling the form must not change the job.
    combo.addListener(SWT.MouseVerticalWheel, event -> event.doit = false);
    return combo;
  }

  FormField field() {
    return field;
  }

  private String value() {
    if (control instanceof Combo combo) {
      return combo.getSelectionIndex() <= 0 ? "" : combo.getText();
    }
    return Lines.withLf(((Text) control).getText());
  }

  /** Like the others, this tells whether the form must be laid out again. */
  boolean show(JobForm.Shown shown, boolean writable) {
    if (isRefused() && writable && shown.text().equals(keptInstead)) {
      return false; // What the user typed stays until they mend it.
    }
    lock = shown.lock();
    refusal = "";
    filling = true;
    if (control instanceof Combo combo) {
      if (combo.getItemCount() > field.choices().size() + 1) {
        combo.remove(field.choices().size() + 1);
      }
      if (!shown.text().isEmpty() && combo.indexOf(shown.text()) < 0) {
        combo.add(shown.text());
      }
      combo.select(shown.text().isEmpty() ? 0 : combo.indexOf(shown.text()));
      combo.setEnabled(writable && lock.isEmpty());
    } else {
      Text text = (Text) control;
      if (!value().equals(shown.text())) {
        text.setText(shown.text());
      }
      text.setEditable(lock.isEmpty());
      text.setEnabled(writable);
    }
    filling = false;
    return showMessage();
  }

  boolean showProblems(List<Finding> findings) {
    problems = findings;
    return showMessage();
  }

  boolean isRefused() {
    return !refusal.isEmpty();
  }

  boolean showRefusal(String why, String valueInFile) {
    refusal = why;
    keptInstead = valueInFile;
    return showMessage();
  }

  private boolean showMessage() {
    if (isRefused()) {
      return message.show(Diagnostic.Severity.ERROR, refusal);
    }
    return (lock.isEmpty() || !problems.isEmpty())
        ? message.show(problems, finding -> finding.message() + (lock.isEmpty() ? "" : "\n" + lock))
        : message.show(Diagnostic.Severity.NOTE, lock);
  }
}
