package dev.anole.eclipse.launch.links;

import dev.anole.eclipse.core.Tasks;
import dev.anole.eclipse.launch.Ui;
import java.util.List;
import java.util.function.Supplier;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.Status;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.window.Window;
import org.eclipse.ui.IEditorDescriptor;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.dialogs.ElementListSelectionDialog;
import org.eclipse.ui.editors.text.EditorsUI;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.statushandlers.StatusManager;
import org.eclipse.ui.texteditor.ITextEditor;

/**
 * Opens the workspace file that a job's output names.
 *
 * @param sources asked off the UI thread
 */
public record SourceOpener(Supplier<JobSources> sources) {
  public void open(String path, int line) {
    Tasks.start(
        "Looking for " + path,
        progress -> {
          List<IFile> files = sources.get().find(path);
          Ui.later(() -> choose(files, path, line));
        });
  }

  private static void choose(List<IFile> files, String path, int line) {
    if (files.isEmpty()) {
      MessageDialog.openInformation(
          Ui.shell(), "Open Source File", "The workspace has no file " + path + ".");
    } else if (files.size() == 1) {
      reveal(files.getFirst(), line);
    } else {
      ElementListSelectionDialog dialog =
          new ElementListSelectionDialog(
              Ui.shell(),
              LabelProvider.createTextProvider(
                  file -> ((IFile) file).getFullPath().makeRelative().toString()));
      dialog.setTitle("Open Source File");
      dialog.setMessage("Several &files have this name. Choose the job's:");
      dialog.setElements(files.toArray());
      if (dialog.open() == Window.OK) {
        reveal((IFile) dialog.getFirstResult(), line);
      }
    }
  }

  /** Opens an editor with a line selected. For the UI thread. */
  public static void reveal(IFile file, int line) {
    IWorkbenchPage page = Ui.page();
    if (page == null) {
      return;
    }
    try {
      // Without CDT or PyDev the system's own editor might open, which cannot be sent to a line.
      IEditorDescriptor known = IDE.getDefaultEditor(file);
      boolean inside = known != null && known.isInternal();
      IEditorPart editor =
          IDE.openEditor(page, file, inside ? known.getId() : EditorsUI.DEFAULT_TEXT_EDITOR_ID);
      ITextEditor text = Adapters.adapt(editor, ITextEditor.class);
      if (text != null && line > 0) {
        IDocument document = text.getDocumentProvider().getDocument(text.getEditorInput());
        IRegion region =
            document.getLineInformation(Math.min(line, document.getNumberOfLines()) - 1);
        text.selectAndReveal(region.getOffset(), region.getLength());
      }
    } catch (PartInitException | BadLocationException e) {
      StatusManager.getManager()
          .handle(Status.error("Cannot open " + file.getName() + ".", e), StatusManager.SHOW);
    }
  }
}
