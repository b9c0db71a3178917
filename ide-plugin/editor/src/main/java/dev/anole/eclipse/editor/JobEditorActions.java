package dev.anole.eclipse.editor;

import java.util.List;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.ui.IActionBars;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.editors.text.TextEditorActionContributor;
import org.eclipse.ui.part.MultiPageEditorActionBarContributor;
import org.eclipse.ui.texteditor.ITextEditorActionConstants;
import org.eclipse.ui.texteditor.IUpdate;
import org.jspecify.annotations.Nullable;

/**
 * Gives the window's Edit and File commands to the source page, and some of them also from the
 * form.
 */
public final class JobEditorActions extends MultiPageEditorActionBarContributor {
  private final TextEditorActionContributor text = new TextEditorActionContributor();
  private @Nullable JobEditor editor;

  @Override
  public void init(IActionBars bars, IWorkbenchPage page) {
    super.init(bars, page);
    text.init(bars, page);
  }

  @Override
  public void setActiveEditor(IEditorPart part) {
    editor = part instanceof JobEditor job ? job : null;
    super.setActiveEditor(part);
  }

  @Override
  public void setActivePage(@Nullable IEditorPart page) {
    text.setActiveEditor(page);
    JobEditor active = editor;
    if (page == null && active != null) {
      // Cut, copy and paste get no handler, and so go to the form's fields.
      for (String id :
          List.of(
              ITextEditorActionConstants.UNDO,
              ITextEditorActionConstants.REDO,
              ITextEditorActionConstants.REVERT)) {
        getActionBars().setGlobalActionHandler(id, active.source().getAction(id));
      }
      getActionBars()
          .setGlobalActionHandler(
              ITextEditorActionConstants.FIND,
              new Action() {
                @Override
                public void run() {
                  active.showSource();
                  IAction find = active.source().getAction(ITextEditorActionConstants.FIND);
                  if (find instanceof IUpdate stale) {
                    stale.update();
                  }
                  find.run();
                }
              });
    }
    getActionBars().updateActionBars();
  }

  @Override
  public void dispose() {
    text.dispose();
    super.dispose();
  }
}
