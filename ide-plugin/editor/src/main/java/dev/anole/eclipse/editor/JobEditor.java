package dev.anole.eclipse.editor;

import dev.anole.crds.formats.JobFiles;
import dev.anole.eclipse.editor.form.FormPage;
import dev.anole.eclipse.editor.jdl.Jdl;
import dev.anole.eclipse.editor.source.SourcePage;
import dev.anole.eclipse.editor.text.Language;
import dev.anole.eclipse.editor.yaml.Yaml;
import java.nio.file.Path;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.ide.IGotoMarker;
import org.eclipse.ui.part.MultiPageEditorPart;
import org.eclipse.ui.texteditor.ITextEditor;
import org.jspecify.annotations.Nullable;

/**
 * Edits a manifest or JDL file: as text, and its common fields in a form. Both work on one
 * document.
 */
public final class JobEditor extends MultiPageEditorPart implements IGotoMarker {
  public static final String BUNDLE = "dev.anole.eclipse.editor";
  public static final String ID = BUNDLE + ".job";

  private static final Language YAML = new Yaml();
  private static final Language JDL = new Jdl();
  private static final int SOURCE_PAGE = 0;
  private static final int FORM_PAGE = 1;

  private final SourcePage source = new SourcePage(this);
  private @Nullable FormPage form;

  public static Language languageOf(String fileName, String text) {
    // The name of an old revision may be no path.
    return JobFiles.isJdl(Path.of(fileName.replaceAll("[^\\w.]", "_")), text) ? JDL : YAML;
  }

  public SourcePage source() {
    return source;
  }

  public void showSource() {
    if (getActivePage() == FORM_PAGE) {
      setActivePage(SOURCE_PAGE);
    }
  }

  @Override
  protected void createPages() {
    try {
      setPageText(addPage(source, getEditorInput()), "Source");
    } catch (PartInitException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
    Composite holder = new Composite(getContainer(), SWT.NONE);
    holder.setLayout(new FillLayout());
    setPageText(addPage(holder), "Form");
    form = new FormPage(this, holder);
    setPartName(getEditorInput().getName());
  }

  @Override
  protected void pageChange(int page) {
    if (form != null) {
      form.setShown(page == FORM_PAGE);
    }
    super.pageChange(page);
  }

  /** The text, or what is known of it, is another now. */
  public void sourceChanged() {
    if (form != null) {
      form.refresh();
    }
  }

  @Override
  public void setFocus() {
    super.setFocus();
    source.lookForOutsideChanges();
  }

  /** The source page has followed a move, or been saved under another name. */
  @Override
  protected void handlePropertyChange(int property) {
    if (property == PROP_INPUT && source.getEditorInput() != null) {
      setInput(source.getEditorInput());
      setPartName(source.getEditorInput().getName());
    }
    super.handlePropertyChange(property);
  }

  @Override
  public void doSave(IProgressMonitor monitor) {
    source.doSave(monitor);
  }

  @Override
  public void doSaveAs() {
    source.doSaveAs();
  }

  @Override
  public boolean isSaveAsAllowed() {
    return true;
  }

  @Override
  public void gotoMarker(IMarker marker) {
    showSource();
    source.getAdapter(IGotoMarker.class).gotoMarker(marker);
  }

  /** Whoever wants a text editor gets the source page, whichever page is on top. */
  @Override
  public <T> @Nullable T getAdapter(Class<T> type) {
    if (type.isInstance(this)) {
      return type.cast(this);
    } else if (ITextEditor.class.isAssignableFrom(type) && type.isInstance(source)) {
      return type.cast(source);
    }
    return super.getAdapter(type);
  }
}
