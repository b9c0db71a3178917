package dev.anole.eclipse.launch.ui;

import dev.anole.eclipse.launch.Ui;
import dev.anole.eclipse.launch.run.Attribute;
import dev.anole.eclipse.launch.run.JobConfiguration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.ui.AbstractLaunchConfigurationTab;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.viewers.Viewer;
import org.eclipse.jface.viewers.ViewerFilter;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.dialogs.ElementTreeSelectionDialog;
import org.eclipse.ui.model.WorkbenchContentProvider;
import org.eclipse.ui.model.WorkbenchLabelProvider;
import org.eclipse.ui.views.navigator.ResourceComparator;
import org.jspecify.annotations.Nullable;

/** A tab whose fields each stand for an attribute. */
abstract class JobTab extends AbstractLaunchConfigurationTab {
  private final String name;
  private final String icon;
  private final Map<Attribute, Text> texts = new EnumMap<>(Attribute.class);
  private final Map<Attribute, Button> flags = new EnumMap<>(Attribute.class);
  private @Nullable IFile file;
  private boolean loading;

  JobTab(String name, String icon) {
    this.name = name;
    this.icon = icon;
  }

  abstract void fill(Form form);

  /** Throws what is wrong with this tab's attributes. It must not read files. */
  abstract void check(JobConfiguration configuration) throws CoreException;

  /** For the fields that are not bound. */
  void load(ILaunchConfiguration stored) throws CoreException {}

  Text bind(Attribute attribute, Text text) {
    texts.put(attribute, text);
    text.addListener(SWT.Modify, event -> changed());
    return text;
  }

  Button bind(Attribute attribute, Button flag) {
    flags.put(attribute, flag);
    flag.addListener(SWT.Selection, event -> changed());
    return flag;
  }

  void changed() {
    if (!loading) {
      updateLaunchConfigurationDialog();
    }
  }

  /** A list of paths from the folder of the job's file, with a button that adds to it. */
  void paths(Form form, Attribute attribute, String label, String button) {
    Text text = bind(attribute, form.lines(label));
    form.button(
        text,
        button,
        () -> browse("Add Files", true, any -> true).forEach(each -> add(text, each)));
  }

  private void add(Text list, IResource resource) {
    IFile job = file;
    if (job != null && resource.getLocation() != null && job.getLocation() != null) {
      String path =
          resource.getLocation().makeRelativeTo(job.getLocation().removeLastSegments(1)).toString();
      list.setText((list.getText().strip() + "\n" + (path.isEmpty() ? "." : path)).strip());
    }
  }

  List<IResource> browse(String title, boolean several, Predicate<IResource> shown) {
    ElementTreeSelectionDialog dialog =
        new ElementTreeSelectionDialog(
            getShell(), new WorkbenchLabelProvider(), new WorkbenchContentProvider());
    dialog.setTitle(title);
    dialog.setMessage("Choose from the &workspace:");
    dialog.setAllowMultiple(several);
    dialog.setComparator(new ResourceComparator(ResourceComparator.NAME));
    dialog.addFilter(
        new ViewerFilter() {
          @Override
          public boolean select(Viewer viewer, Object parent, Object element) {
            return element instanceof IResource resource && shown.test(resource);
          }
        });
    dialog.setInput(ResourcesPlugin.getWorkspace().getRoot());
    if (file != null) {
      dialog.setInitialSelection(shown.test(file) ? file : file.getParent());
    }
    return dialog.open() == Window.OK
        ? Stream.of(dialog.getResult()).map(IResource.class::cast).toList()
        : List.of();
  }

  @Override
  public void createControl(Composite parent) {
    Form form = Form.in(parent);
    fill(form);
    Dialog.applyDialogFont(form.parent());
    setControl(form.parent());
  }

  @Override
  public void setDefaults(ILaunchConfigurationWorkingCopy copy) {}

  @Override
  public void initializeFrom(ILaunchConfiguration stored) {
    loading = true;
    try {
      for (var text : texts.entrySet()) {
        text.getValue().setText(text.getKey().text(stored));
      }
      for (var flag : flags.entrySet()) {
        flag.getValue().setSelection(flag.getKey().isSet(stored));
      }
      load(stored);
    } catch (CoreException e) {
      setErrorMessage(e.getStatus().getMessage());
    } finally {
      loading = false;
    }
  }

  @Override
  public void performApply(ILaunchConfigurationWorkingCopy copy) {
    texts.forEach((attribute, text) -> attribute.set(copy, text.getText()));
    flags.forEach((attribute, flag) -> attribute.set(copy, flag.getSelection()));
  }

  @Override
  public boolean isValid(ILaunchConfiguration stored) {
    JobConfiguration configuration = new JobConfiguration(stored);
    setErrorMessage(null);
    try {
      check(configuration);
      file = configuration.file();
      return true;
    } catch (CoreException e) {
      setErrorMessage(e.getStatus().getMessage());
      return false;
    }
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public String getId() {
    return JobConfiguration.TYPE + ".tab." + icon;
  }

  @Override
  public Image getImage() {
    String key = getId();
    if (JFaceResources.getImageRegistry().getDescriptor(key) == null) {
      JFaceResources.getImageRegistry().put(key, Ui.icon(icon));
    }
    return JFaceResources.getImage(key);
  }
}
