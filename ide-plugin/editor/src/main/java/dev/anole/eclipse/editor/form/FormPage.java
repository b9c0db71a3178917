package dev.anole.eclipse.editor.form;

import static java.util.Objects.requireNonNull;

import dev.anole.crds.formats.Diagnostic;
import dev.anole.eclipse.editor.JobEditor;
import dev.anole.eclipse.editor.problems.Report;
import dev.anole.eclipse.editor.source.SourcePage;
import dev.anole.eclipse.editor.text.Edit;
import dev.anole.eclipse.editor.text.Finding;
import dev.anole.eclipse.editor.text.FormField;
import dev.anole.eclipse.editor.text.Language;
import dev.anole.eclipse.editor.text.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.forms.widgets.ExpandableComposite;
import org.eclipse.ui.forms.widgets.FormToolkit;
import org.eclipse.ui.forms.widgets.ScrolledForm;
import org.eclipse.ui.forms.widgets.Section;
import org.jspecify.annotations.Nullable;

/**
 * The form. It keeps no values: each keystroke changes the document, and it shows what that holds.
 */
public final class FormPage {
  private final JobEditor editor;
  private final Composite holder;
  private final List<FieldRow> rows = new ArrayList<>();
  private @Nullable Widgets widgets;
  private @Nullable FormModel model;
  private @Nullable Run run;
  private boolean shown;
  private int jobIndex;

  private record Widgets(
      Language language,
      ScrolledForm form,
      Message banner,
      Composite chooser,
      Combo jobs,
      Optional<Button> runButton) {}

  /**
   * Keystrokes in one field. Each is applied to the text from before the first, so that a value
   * which is emptied and typed again keeps its place, quotes and comment.
   */
  private record Run(FieldRow row, FormModel start, String result) {}

  public FormPage(JobEditor editor, Composite holder) {
    this.editor = editor;
    this.holder = holder;
  }

  /** Its widgets are made when it is first shown, and follow the text only while it is. */
  public void setShown(boolean visible) {
    shown = visible;
    run = null;
    refresh();
  }

  public void refresh() {
    if (!shown || holder.isDisposed()) {
      return;
    }
    SourcePage source = editor.source();
    Widgets parts =
        widgets != null && widgets.language().equals(source.language())
            ? widgets
            : build(source.language());
    widgets = parts;
    FormModel now = currentModel();
    if (run != null && !run.result().equals(now.text())) {
      run = null; // Undone, reverted or reloaded.
    }
    String obstacle =
        source.isEditorInputModifiable() ? now.obstacle() : "The file cannot be changed.";
    boolean moved = showJobs(parts, now);
    for (FieldRow row : rows) {
      boolean typing = run != null && run.row().equals(row);
      moved |= !typing && row.show(now.show(row.field()), obstacle.isEmpty());
    }
    parts
        .runButton()
        .ifPresent(button -> button.setEnabled(rows.stream().noneMatch(FieldRow::isRefused)));
    Report report = source.report();
    if (!obstacle.isEmpty() || report.text().equals(now.text())) {
      moved |=
          showProblems(parts, now, obstacle, obstacle.isEmpty() ? report.findings() : List.of());
    }
    if (moved) {
      reflow();
    }
  }

  private FormModel currentModel() {
    SourcePage source = editor.source();
    if (model == null
        || !model.text().equals(source.document().get())
        || model.index() != jobIndex) {
      model = new FormModel(source.language(), source.outline(), jobIndex);
      jobIndex = model.index();
    }
    return model;
  }

  private static boolean showJobs(Widgets parts, FormModel now) {
    List<String> titles = now.titles();
    if (parts.jobs().getItemCount() != titles.size()) {
      parts.jobs().setItems(titles.toArray(String[]::new));
    }
    String[] listed = parts.jobs().getItems();
    for (int i = 0; i < listed.length; i++) {
      if (!listed[i].equals(titles.get(i))) {
        parts.jobs().setItem(i, titles.get(i));
      }
    }
    parts.jobs().select(now.index());
    return Message.include(parts.chooser(), titles.size() > 1);
  }

  private boolean showProblems(
      Widgets parts, FormModel now, String obstacle, List<Finding> findings) {
    boolean moved = false;
    List<Finding> elsewhere = new ArrayList<>(findings);
    for (FieldRow row : rows) {
      List<Finding> own =
          findings.stream().filter(finding -> now.concerns(finding, row.field())).toList();
      elsewhere.removeAll(own);
      moved |= row.showProblems(own);
    }
    boolean banner =
        obstacle.isEmpty()
            ? parts
                .banner()
                .show(elsewhere, finding -> "Line " + finding.line() + ": " + finding.message())
            : parts
                .banner()
                .show(Diagnostic.Severity.WARNING, "The form is read-only. " + obstacle);
    return moved || banner;
  }

  private void typed(FieldRow row, String value) {
    String text = editor.source().document().get();
    FormModel start =
        run != null && run.row().equals(row) && run.result().equals(text)
            ? run.start()
            : currentModel();
    // What is refused must not leave its first few letters in the file.
    String result = start.text();
    String refusal = "";
    try {
      result = start.with(row.field(), value);
    } catch (Refusal refused) {
      refusal = String.valueOf(refused.getMessage());
    }
    SourcePage source = editor.source();
    // Asking for write access may reload the file.
    boolean written =
        source.validateEditorInputState()
            && source.document().get().equals(text)
            && source.change(Edit.between(text, result));
    run = written ? new Run(row, start, result) : null;
    model = written && start.obstacle().isEmpty() ? start.after(result) : null;
    if (row.showRefusal(written ? refusal : "", start.show(row.field()).text())) {
      reflow();
    }
    refresh();
  }

  private void reflow() {
    ScrolledForm form = requireNonNull(widgets).form();
    form.getBody().layout(true, true);
    form.reflow(true);
  }

  private Widgets build(Language language) {
    Stream.of(holder.getChildren()).forEach(Control::dispose);
    rows.clear();
    model = null;
    FormToolkit toolkit = new FormToolkit(holder.getDisplay());
    ScrolledForm form = toolkit.createScrolledForm(holder);
    form.addDisposeListener(event -> toolkit.dispose());
    form.setData("org.eclipse.e4.ui.css.id", "dev-anole-form");
    Composite body = form.getBody();
    GridLayoutFactory.swtDefaults()
        .numColumns(2)
        .equalWidth(true)
        .margins(10, 8)
        .spacing(20, 6)
        .applyTo(body);

    Composite top = toolkit.createComposite(body);
    GridLayoutFactory.fillDefaults().numColumns(3).applyTo(top);
    GridDataFactory.fillDefaults().span(2, 1).grab(true, false).applyTo(top);
    Optional<Button> runButton = RunButton.create(toolkit, top, editor);
    Composite chooser = toolkit.createComposite(top);
    GridLayoutFactory.fillDefaults().numColumns(2).applyTo(chooser);
    GridDataFactory.swtDefaults().indent(12, 0).applyTo(chooser);
    toolkit.createLabel(chooser, "Job:");
    Combo jobs = new Combo(chooser, SWT.READ_ONLY);
    GridDataFactory.swtDefaults().hint(200, SWT.DEFAULT).applyTo(jobs);
    jobs.addListener(
        SWT.Selection,
        event -> {
          jobIndex = Math.max(0, jobs.getSelectionIndex());
          rows.forEach(row -> row.showRefusal("", ""));
          run = null;
          refresh();
        });
    Message banner = new Message(toolkit, body, 2);

    List<Composite> columns = List.of(column(toolkit, body), column(toolkit, body));
    Map<String, Composite> sections = new HashMap<>();
    for (FormField field : language.fields()) {
      // The left column takes the first three sections, whose fields are short.
      Composite column = columns.get(sections.size() < 3 ? 0 : 1);
      Composite section =
          sections.computeIfAbsent(field.section(), title -> section(toolkit, column, title));
      rows.add(new FieldRow(toolkit, section, field, this::typed));
    }
    holder.layout();
    return new Widgets(language, form, banner, chooser, jobs, runButton);
  }

  private static Composite column(FormToolkit toolkit, Composite body) {
    Composite column = toolkit.createComposite(body);
    GridLayoutFactory.fillDefaults().spacing(0, 8).applyTo(column);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(column);
    return column;
  }

  private static Composite section(FormToolkit toolkit, Composite column, String title) {
    Section section =
        toolkit.createSection(
            column, ExpandableComposite.TITLE_BAR | ExpandableComposite.NO_TITLE_FOCUS_BOX);
    section.setText(title);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(section);
    Composite client = toolkit.createComposite(section);
    GridLayoutFactory.swtDefaults().numColumns(2).margins(4, 2).spacing(8, 4).applyTo(client);
    section.setClient(client);
    return client;
  }
}
