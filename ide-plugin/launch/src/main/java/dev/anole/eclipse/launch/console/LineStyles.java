package dev.anole.eclipse.launch.console;

import dev.anole.eclipse.launch.links.SourceLocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.jface.resource.JFaceColors;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITypedRegion;
import org.eclipse.jface.text.TypedRegion;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.console.IConsoleDocumentPartitioner;
import org.jspecify.annotations.Nullable;

/**
 * Colours a line and finds its links when it is painted. Partitions and positions for every line,
 * as an IOConsole keeps them, make each trimming of the document slow.
 */
final class LineStyles implements IConsoleDocumentPartitioner {
  private static final String COLOURS = "dev.anole.eclipse.launch.colour.";

  private final IDocument document;
  private final DocumentMirror mirror;

  LineStyles(IDocument document, DocumentMirror mirror) {
    this.document = document;
    this.mirror = mirror;
  }

  Optional<SourceLocation> locationAt(int offset) {
    try {
      int index = document.getLineOfOffset(offset);
      int column = offset - document.getLineOffset(index);
      return mirror
          .line(index)
          .flatMap(line -> SourceLocation.at(line.text(), column - line.prefix().length()));
    } catch (BadLocationException e) {
      return Optional.empty();
    }
  }

  @Override
  public StyleRange[] getStyleRanges(int offset, int length) {
    try {
      // In the midst of a change, the widget may ask for a line that the mirror has let go.
      return mirror
          .line(document.getLineOfOffset(offset))
          .filter(line -> line.prefix().length() + line.text().length() == length)
          .map(line -> styles(line, offset))
          .orElse(List.of())
          .toArray(StyleRange[]::new);
    } catch (BadLocationException e) {
      return new StyleRange[0];
    }
  }

  private static List<StyleRange> styles(Line line, int offset) {
    List<StyleRange> ranges = new ArrayList<>();
    ranges.add(new StyleRange(offset, line.prefix().length(), colour("rank"), null));
    int start = offset + line.prefix().length();
    Color colour = colour(line.kind());
    int done = 0;
    for (SourceLocation location : SourceLocation.in(line.text())) {
      ranges.add(new StyleRange(start + done, location.start() - done, colour, null));
      done = location.end();
      Color link = JFaceColors.getHyperlinkText(Display.getCurrent());
      ranges.add(new StyleRange(start + location.start(), done - location.start(), link, null));
      ranges.getLast().underline = true;
    }
    ranges.add(new StyleRange(start + done, line.text().length() - done, colour, null));
    ranges.removeIf(range -> range.length == 0);
    return ranges;
  }

  private static @Nullable Color colour(Line.Kind kind) {
    return switch (kind) {
      case OUTPUT -> null;
      case ERROR -> colour("error");
      case ANOLE, NOTE -> colour("anole");
      case TYPED -> colour("input");
    };
  }

  private static Color colour(String name) {
    return PlatformUI.getWorkbench()
        .getThemeManager()
        .getCurrentTheme()
        .getColorRegistry()
        .get(COLOURS + name);
  }

  @Override
  public boolean isReadOnly(int offset) {
    return true;
  }

  @Override
  public void connect(IDocument unused) {}

  @Override
  public void disconnect() {}

  @Override
  public void documentAboutToBeChanged(DocumentEvent event) {}

  @Override
  public boolean documentChanged(DocumentEvent event) {
    return false;
  }

  @Override
  public String[] getLegalContentTypes() {
    return new String[] {IDocument.DEFAULT_CONTENT_TYPE};
  }

  @Override
  public String getContentType(int offset) {
    return IDocument.DEFAULT_CONTENT_TYPE;
  }

  @Override
  public ITypedRegion[] computePartitioning(int offset, int length) {
    return new ITypedRegion[] {new TypedRegion(offset, length, IDocument.DEFAULT_CONTENT_TYPE)};
  }

  @Override
  public ITypedRegion getPartition(int offset) {
    return new TypedRegion(0, document.getLength(), IDocument.DEFAULT_CONTENT_TYPE);
  }
}
