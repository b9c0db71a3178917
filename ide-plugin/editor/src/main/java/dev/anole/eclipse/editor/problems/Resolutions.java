package dev.anole.eclipse.editor.problems;

import dev.anole.eclipse.editor.JobEditor;
import dev.anole.eclipse.editor.text.Finding;
import dev.anole.eclipse.editor.text.Fix;
import dev.anole.eclipse.editor.text.Language;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.jface.dialogs.ErrorDialog;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IMarkerResolution;
import org.eclipse.ui.IMarkerResolutionGenerator2;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.part.FileEditorInput;

/** The quick fixes of the Problems view. */
public final class Resolutions implements IMarkerResolutionGenerator2 {
  @Override
  public boolean hasResolutions(IMarker marker) {
    return Markers.originOf(marker).findings().stream().anyMatch(Finding::mayBeFixable);
  }

  @Override
  public IMarkerResolution[] getResolutions(IMarker marker) {
    Report origin = Markers.originOf(marker);
    Language language = JobEditor.languageOf(marker.getResource().getName(), origin.text());
    return origin.findings().stream()
        .filter(Finding::mayBeFixable)
        .flatMap(finding -> language.fixes(language.scan(origin.text()), finding).stream())
        .map(Resolution::new)
        .toArray(IMarkerResolution[]::new);
  }

  /** It works in an editor, so that it can be looked at and undone. */
  private record Resolution(Fix fix) implements IMarkerResolution {
    @Override
    public String getLabel() {
      return fix.label();
    }

    @Override
    public void run(IMarker marker) {
      try {
        IWorkbenchPage page = PlatformUI.getWorkbench().getActiveWorkbenchWindow().getActivePage();
        IEditorInput input = new FileEditorInput((IFile) marker.getResource());
        if (page.openEditor(
                input, JobEditor.ID, true, IWorkbenchPage.MATCH_INPUT | IWorkbenchPage.MATCH_ID)
            instanceof JobEditor editor) {
          editor.source().apply(fix);
        }
      } catch (PartInitException e) {
        ErrorDialog.openError(null, "Quick Fix", null, e.getStatus());
      }
    }
  }
}
