package dev.anole.eclipse.editor.source;

import dev.anole.eclipse.editor.JobEditor;
import dev.anole.eclipse.editor.problems.FileCheck;
import dev.anole.eclipse.editor.problems.FileChecks;
import dev.anole.eclipse.editor.problems.Report;
import dev.anole.eclipse.editor.text.Comments;
import dev.anole.eclipse.editor.text.Edit;
import dev.anole.eclipse.editor.text.Fix;
import dev.anole.eclipse.editor.text.Language;
import dev.anole.eclipse.editor.text.Outline;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.preference.IPreferenceStore;
import org.eclipse.jface.preference.PreferenceStore;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.Document;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRewriteTarget;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.editors.text.TextEditor;
import org.eclipse.ui.operations.OperationHistoryActionHandler;
import org.eclipse.ui.texteditor.ChainedPreferenceStore;
import org.eclipse.ui.texteditor.IDocumentProvider;
import org.eclipse.ui.texteditor.ITextEditorActionConstants;
import org.eclipse.ui.texteditor.SourceViewerDecorationSupport;
import org.jspecify.annotations.Nullable;

/** The text editor, and the one way by which fixes and the form change the document. */
public final class SourcePage extends TextEditor {
  private static final String TOGGLE_COMMENT = JobEditor.BUNDLE + ".toggleComment";
  private static final String MATCH_BRACKETS = "matchBrackets";
  private static final String BRACKET_COLOUR = "bracketColour";

  private final JobEditor editor;
  private final Runnable onReport = this::announce;
  private final AtomicBoolean announced = new AtomicBoolean();
  private volatile Language language = JobEditor.languageOf("", "");
  private volatile Optional<FileCheck> check = Optional.empty();
  private volatile @Nullable Outline outline;
  private boolean reloading;
  private @Nullable String awaitingFixes;

  public SourcePage(JobEditor editor) {
    this.editor = editor;
    setSourceViewerConfiguration(new SourceConfiguration(this, getPreferenceStore()));
  }

  public Language language() {
    return language;
  }

  public Outline outline() {
    return outline(0, Integer.MAX_VALUE);
  }

  /**
   * Of at least this range, on any thread. It must take no lock, since the document's listeners
   * call it under the document's.
   */
  public Outline outline(int start, int end) {
    // Undo and revert bring old modification stamps back, so the text itself is compared.
    String text = document().get();
    int last = Math.min(end, text.length());
    Outline known = outline;
    if (known == null || !known.covers(start, last) || !known.text().equals(text)) {
      known = language.scan(text, Math.min(start, last), last);
      outline = known;
    }
    return known;
  }

  public Report report() {
    return check.map(FileCheck::report).orElse(Report.NONE);
  }

  public IDocument document() {
    IDocumentProvider provider = getDocumentProvider();
    IDocument document = provider == null ? null : provider.getDocument(getEditorInput());
    return document == null ? new Document() : document;
  }

  /** Whether the text could be changed; it may be read-only. */
  public boolean change(Edit edit) {
    if (edit.isEmpty()) {
      return true;
    } else if (!isEditorInputModifiable() || !validateEditorInputState()) {
      return false;
    }
    try {
      document().replace(edit.start(), edit.end() - edit.start(), edit.text());
      return true;
    } catch (BadLocationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Does nothing but say so if the text is no longer the one that the fix is for. */
  public void apply(Fix fix) {
    // This may reload a file that has changed on the disk.
    if (!validateEditorInputState()) {
      return;
    } else if (!document().get().equals(fix.basis())) {
      MessageDialog.openInformation(
          getSite().getShell(),
          "Quick Fix",
          "The file has changed since this problem was found, so it was left as it is. Choose the fix again.");
      return;
    }
    asOneStep(() -> change(fix.edit()));
    String written = fix.edit().text();
    int emptyString = written.indexOf("\"\"");
    selectAndReveal(
        fix.edit().start()
            + (emptyString >= 0 && written.length() < 80
                ? emptyString + 1
                : endOfLastLine(written)),
        0);
  }

  private static int endOfLastLine(String written) {
    return written.isBlank()
        ? written.length()
        : written.replaceFirst("[\r\n]\\s{0,200}$", "").length();
  }

  private void asOneStep(Runnable changes) {
    IRewriteTarget target = getAdapter(IRewriteTarget.class);
    target.beginCompoundChange();
    try {
      changes.run();
    } finally {
      target.endCompoundChange();
    }
  }

  /** A sandbox file may have arrived without the workspace's knowledge. */
  public void lookForOutsideChanges() {
    check.ifPresent(FileCheck::soon);
  }

  @Override
  protected void doSetInput(IEditorInput input) throws CoreException {
    stopChecking();
    super.doSetInput(input);
    if (input != null) {
      language = JobEditor.languageOf(input.getName(), document().get());
      outline = null;
      check = FileChecks.open(input, getDocumentProvider(), onReport);
      announce();
    }
  }

  @Override
  public void createPartControl(Composite parent) {
    super.createPartControl(parent);
    getSourceViewer()
        .addTextListener(
            event -> {
              if (event.getDocumentEvent() != null) {
                announce();
              }
            });
  }

  /** For Ctrl+1 in a text that has not been checked yet. Typing on withdraws the wish. */
  void offerFixesOnceChecked(String text) {
    awaitingFixes = text;
  }

  private void offerAwaitedFixes() {
    ISourceViewer viewer = getSourceViewer();
    if (viewer != null && report().text().equals(awaitingFixes)) {
      awaitingFixes = null;
      if (viewer.getTextWidget().isFocusControl() && report().text().equals(document().get())) {
        viewer.getTextOperationTarget().doOperation(ISourceViewer.QUICK_ASSIST);
      }
    } else if (awaitingFixes != null && !awaitingFixes.equals(document().get())) {
      awaitingFixes = null;
    }
  }

  private void announce() {
    if (PlatformUI.isWorkbenchRunning() && !announced.getAndSet(true)) {
      PlatformUI.getWorkbench()
          .getDisplay()
          .asyncExec(
              () -> {
                announced.set(false);
                editor.sourceChanged();
                offerAwaitedFixes();
              });
    }
  }

  @Override
  protected void editorSaved() {
    super.editorSaved();
    check.ifPresent(FileCheck::afresh);
  }

  @Override
  protected void initializeKeyBindingScopes() {
    setKeyBindingScopes(new String[] {JobEditor.BUNDLE + ".context"});
  }

  @Override
  protected void createActions() {
    super.createActions();
    IAction toggle =
        new Action("Toggle Co&mment") {
          @Override
          public void run() {
            toggleComment();
          }
        };
    toggle.setActionDefinitionId(TOGGLE_COMMENT);
    setAction(TOGGLE_COMMENT, toggle);
  }

  private void toggleComment() {
    Point selected = getSourceViewer().getSelectedRange();
    List<Edit> edits =
        Comments.toggle(language, document().get(), selected.x, selected.x + selected.y);
    if (validateEditorInputState()) {
      IRewriteTarget target = getAdapter(IRewriteTarget.class);
      target.setRedraw(false);
      try {
        asOneStep(() -> edits.reversed().forEach(this::change));
      } finally {
        target.setRedraw(true);
      }
    }
  }

  @Override
  protected void editorContextMenuAboutToShow(IMenuManager menu) {
    super.editorContextMenuAboutToShow(menu);
    addAction(menu, ITextEditorActionConstants.GROUP_EDIT, TOGGLE_COMMENT);
  }

  @Override
  protected void configureSourceViewerDecorationSupport(SourceViewerDecorationSupport support) {
    super.configureSourceViewerDecorationSupport(support);
    support.setCharacterPairMatcher(new Brackets(this));
    support.setMatchingCharacterPainterPreferenceKeys(MATCH_BRACKETS, BRACKET_COLOUR);
  }

  @Override
  protected void initializeEditor() {
    super.initializeEditor();
    IPreferenceStore own = new PreferenceStore();
    own.setValue(MATCH_BRACKETS, true);
    own.setValue(BRACKET_COLOUR, "128,128,128"); // Shows on light and on dark.
    setPreferenceStore(
        new ChainedPreferenceStore(new IPreferenceStore[] {getPreferenceStore(), own}));
  }

  /** {@link Typing} does it for YAML, and leaves the tabs of a pasted Makefile alone. */
  @Override
  protected boolean isTabsToSpacesConversionEnabled() {
    return !language.forbidsTabs() && super.isTabsToSpacesConversionEnabled();
  }

  @Override
  protected void selectAndReveal(
      int selectionStart, int selectionLength, int revealStart, int revealLength) {
    if (!reloading) {
      editor.showSource();
    }
    super.selectAndReveal(selectionStart, selectionLength, revealStart, revealLength);
  }

  /** After a revert or reload, which is no reason to leave the form. */
  @Override
  protected void restoreSelection() {
    reloading = true;
    try {
      super.restoreSelection();
    } finally {
      reloading = false;
    }
  }

  /** Its file has been deleted. The page knows only the outer editor. */
  @Override
  public void close(boolean save) {
    enableSanityChecking(false);
    IWorkbenchPage page = getSite().getPage();
    getSite()
        .getShell()
        .getDisplay()
        .asyncExec(
            () -> {
              if (getSourceViewer() != null) {
                page.closeEditor(editor, save);
              }
            });
  }

  private void stopChecking() {
    check.ifPresent(open -> open.close(onReport));
    check = Optional.empty();
  }

  @Override
  public void dispose() {
    stopChecking();
    for (String id : List.of(ITextEditorActionConstants.UNDO, ITextEditorActionConstants.REDO)) {
      // They wait for this part to be closed, which a nested one never is.
      if (getAction(id) instanceof OperationHistoryActionHandler handler) {
        handler.dispose();
      }
    }
    super.dispose();
  }
}
