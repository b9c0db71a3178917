package dev.anole.eclipse.wizard;

import java.util.Optional;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.IPath;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.jface.wizard.WizardPage;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.dialogs.ContainerSelectionDialog;
import org.jspecify.annotations.Nullable;

/** Asks for a name, a template and a place. */
@SuppressWarnings("NullAway.Init") // The dialog calls createControl first.
final class NewJobPage extends WizardPage {
  private static final int WIDTH_IN_CHARACTERS = 70;

  private final @Nullable IContainer selected;
  private Text name;
  private Table templates;
  private Label description;
  private ImageField image;
  private Button inFolder;
  private Text folder;
  private Button browse;
  private Label files;

  NewJobPage(@Nullable IContainer selected) {
    super("job");
    this.selected = selected;
    setTitle("MPI Job");
  }

  NewJob job() {
    IPath parent =
        inFolder.getSelection()
            ? IPath.fromOSString(folder.getText().strip()).makeAbsolute()
            : IPath.ROOT;
    return new NewJob(name.getText().strip(), template(), image.value(), parent);
  }

  private Template template() {
    return Template.ALL.get(Math.max(0, templates.getSelectionIndex()));
  }

  @Override
  public void createControl(Composite parent) {
    initializeDialogUnits(parent);
    Composite page = new Composite(parent, SWT.NONE);
    GridLayoutFactory.swtDefaults().numColumns(3).applyTo(page);
    WidgetFactory.label(SWT.NONE).text("Job &name:").create(page);
    name =
        WidgetFactory.text(SWT.BORDER)
            .layoutData(wide(2).create())
            .onModify(event -> update())
            .create(page);
    createTemplates(page);
    WidgetFactory.label(SWT.NONE).text("&Image:").create(page);
    Text imageName = WidgetFactory.text(SWT.BORDER).layoutData(wide(2).create()).create(page);
    image = new ImageField(imageName, paragraph(page, 2));
    createPlace(page);
    files = paragraph(page, 2);
    Dialog.applyDialogFont(page);
    setControl(page);
    folder.addModifyListener(event -> update());
    imageName.addModifyListener(event -> update());
    update();
  }

  private void createTemplates(Composite page) {
    WidgetFactory.label(SWT.NONE)
        .text("&Template:")
        .layoutData(GridDataFactory.swtDefaults().align(SWT.BEGINNING, SWT.BEGINNING).create())
        .create(page);
    templates =
        WidgetFactory.table(SWT.BORDER | SWT.SINGLE | SWT.FULL_SELECTION)
            .layoutData(wide(2).create())
            .onSelect(event -> update())
            .create(page);
    Template.ALL.forEach(template -> new TableItem(templates, SWT.NONE).setText(template.title()));
    templates.select(0);
    description = paragraph(page, 3);
  }

  private void createPlace(Composite page) {
    var radio = WidgetFactory.button(SWT.RADIO).onSelect(event -> update());
    Button asProject = radio.text("As a new &project").create(page);
    wide(3).applyTo(asProject);
    inFolder = radio.text("In f&older:").create(page);
    folder = WidgetFactory.text(SWT.BORDER).layoutData(wide(1).create()).create(page);
    browse =
        WidgetFactory.button(SWT.PUSH).text("B&rowse...").onSelect(event -> browse()).create(page);
    setButtonLayoutData(browse);
    asProject.setSelection(selected == null);
    inFolder.setSelection(selected != null);
    if (selected != null) {
      folder.setText(selected.getFullPath().makeRelative().toString());
    }
  }

  /** In the fields' column, and of a fixed height, so that nothing jumps as its text changes. */
  private Label paragraph(Composite page, int lines) {
    WidgetFactory.label(SWT.NONE).create(page);
    return WidgetFactory.label(SWT.WRAP)
        .layoutData(
            wide(2)
                .hint(
                    convertWidthInCharsToPixels(WIDTH_IN_CHARACTERS),
                    convertHeightInCharsToPixels(lines))
                .create())
        .create(page);
  }

  private static GridDataFactory wide(int columns) {
    return GridDataFactory.fillDefaults()
        .align(SWT.FILL, SWT.CENTER)
        .grab(true, false)
        .span(columns, 1);
  }

  @Override
  public void setVisible(boolean visible) {
    super.setVisible(visible);
    if (visible) {
      name.setFocus();
    }
  }

  private void browse() {
    var dialog =
        new ContainerSelectionDialog(
            getShell(),
            selected == null ? ResourcesPlugin.getWorkspace().getRoot() : selected,
            false,
            "Choose where the job's own folder goes:");
    dialog.showClosedProjects(false);
    if (dialog.open() == Dialog.OK
        && dialog.getResult().length > 0
        && dialog.getResult()[0] instanceof IPath path) {
      folder.setText(path.makeRelative().toString());
    }
  }

  private void update() {
    NewJob job = job();
    description.setText(job.template().description());
    image.update(job.template());
    folder.setEnabled(inFolder.getSelection());
    browse.setEnabled(inFolder.getSelection());

    Optional<String> prompt = prompt(job);
    Optional<String> obstacle = prompt.isPresent() ? Optional.empty() : job.obstacle();
    boolean complete = prompt.isEmpty() && obstacle.isEmpty();
    setDescription(prompt.orElse("Create a program and the job file that runs it."));
    setErrorMessage(obstacle.orElse(null));
    String summary = "Creates " + String.join(", ", job.fileNames()) + " in " + job.path() + ".";
    files.setText(complete ? summary.replace("&", "&&") : "");
    setPageComplete(complete);
  }

  /** What has yet to be entered, which is no error. */
  private Optional<String> prompt(NewJob job) {
    if (job.name().isEmpty()) {
      return Optional.of("Enter a name for the job, and choose a template.");
    }
    return inFolder.getSelection() && job.parent().isRoot()
        ? Optional.of("Choose a folder.")
        : Optional.empty();
  }
}
