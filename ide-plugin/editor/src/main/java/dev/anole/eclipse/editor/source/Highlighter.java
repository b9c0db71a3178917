package dev.anole.eclipse.editor.source;

import dev.anole.eclipse.editor.JobEditor;
import dev.anole.eclipse.editor.text.Outline;
import dev.anole.eclipse.editor.text.Token;
import java.util.List;
import org.eclipse.jface.resource.ColorRegistry;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextListener;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.IViewportListener;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.TextPresentation;
import org.eclipse.jface.text.presentation.IPresentationDamager;
import org.eclipse.jface.text.presentation.IPresentationReconciler;
import org.eclipse.jface.text.presentation.IPresentationRepairer;
import org.eclipse.jface.util.IPropertyChangeListener;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.themes.IThemeManager;
import org.jspecify.annotations.Nullable;

/**
 * Colours the lines that are in view, from a scan of all that bears on them. So a quote that is
 * typed changes all that follows it, and a long file costs no more painting than a short one.
 */
final class Highlighter implements IPresentationReconciler {
  private static final String COLOURS = JobEditor.BUNDLE + ".colour.";
  private static final int SPARE_LINES = 40;

  /** For files with very long lines. */
  private static final int MOST_TOKENS = 10_000;

  private final SourcePage page;
  private final IThemeManager themes = PlatformUI.getWorkbench().getThemeManager();
  private Runnable uninstall = () -> {};
  private int firstLine;
  private int lastLine = -1;

  Highlighter(SourcePage page) {
    this.page = page;
  }

  @Override
  public void install(ITextViewer viewer) {
    ITextListener onText =
        event -> {
          if (event.getViewerRedrawState()) {
            paint(viewer);
          }
        };
    IViewportListener onScroll = pixels -> paintIfUncovered(viewer);
    IPropertyChangeListener onTheme =
        event -> {
          if (event.getProperty().startsWith(COLOURS)
              || event.getProperty().equals(IThemeManager.CHANGE_CURRENT_THEME)) {
            PlatformUI.getWorkbench().getDisplay().asyncExec(() -> paint(viewer));
          }
        };
    viewer.addTextListener(onText);
    viewer.addViewportListener(onScroll);
    // Not every way of scrolling tells the viewport's listeners.
    viewer
        .getTextWidget()
        .addPaintListener(event -> event.display.asyncExec(() -> paintIfUncovered(viewer)));
    themes.addPropertyChangeListener(onTheme);
    uninstall =
        () -> {
          viewer.removeTextListener(onText);
          viewer.removeViewportListener(onScroll);
          themes.removePropertyChangeListener(onTheme);
        };
  }

  @Override
  public void uninstall() {
    uninstall.run();
  }

  private static boolean isLive(ITextViewer viewer) {
    return viewer.getTextWidget() != null
        && !viewer.getTextWidget().isDisposed()
        && viewer.getDocument() != null;
  }

  private void paintIfUncovered(ITextViewer viewer) {
    if (isLive(viewer)
        && (viewer.getTopIndex() < firstLine || viewer.getBottomIndex() > lastLine)) {
      paint(viewer);
    }
  }

  private void paint(ITextViewer viewer) {
    if (!isLive(viewer)) {
      return;
    }
    IDocument document = viewer.getDocument();
    firstLine = Math.max(0, viewer.getTopIndex() - SPARE_LINES);
    lastLine = Math.max(firstLine, viewer.getBottomIndex()) + SPARE_LINES;
    int start = offsetOf(document, firstLine);
    int end = offsetOf(document, lastLine + 1);
    Outline outline = page.outline(start, end);
    if (end == start || outline.text().length() != document.getLength()) {
      return;
    }
    TextPresentation presentation = new TextPresentation(new Region(start, end - start), 256);
    presentation.setDefaultStyleRange(new StyleRange(start, end - start, null, null));
    ColorRegistry colours = themes.getCurrentTheme().getColorRegistry();
    List<Token> tokens = outline.tokensIn(start, end);
    for (Token token : tokens.subList(0, Math.min(tokens.size(), MOST_TOKENS))) {
      String colour = colourOf(token.kind());
      int from = Math.max(start, token.start());
      if (colour != null) {
        presentation.addStyleRange(
            new StyleRange(
                from, Math.min(end, token.end()) - from, colours.get(COLOURS + colour), null));
      }
    }
    viewer.changeTextPresentation(presentation, false);
  }

  private static int offsetOf(IDocument document, int line) {
    try {
      return document.getLineOffset(line);
    } catch (BadLocationException pastTheEnd) {
      return document.getLength();
    }
  }

  private static @Nullable String colourOf(Token.Kind kind) {
    return switch (kind) {
      case KEY -> "key";
      case STRING, TEXT -> "string";
      case NUMBER -> "number";
      case KEYWORD, MARKER -> "keyword";
      case COMMENT -> "comment";
      case ANCHOR, FUNCTION -> "function";
      case PUNCTUATION, OPEN, CLOSE, NAME -> null;
    };
  }

  @Override
  public @Nullable IPresentationDamager getDamager(String contentType) {
    return null;
  }

  @Override
  public @Nullable IPresentationRepairer getRepairer(String contentType) {
    return null;
  }
}
