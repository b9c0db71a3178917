package dev.anole.eclipse.editor.source;

import dev.anole.eclipse.editor.text.Lines;
import dev.anole.eclipse.editor.text.Outline;
import java.util.List;
import org.eclipse.jface.text.DocumentCommand;
import org.eclipse.jface.text.IAutoEditStrategy;
import org.eclipse.jface.text.IDocument;

/** Indents a new line, and makes spaces of the Tab key where tabs are not allowed. */
final class Typing implements IAutoEditStrategy {
  private final SourcePage page;

  Typing(SourcePage page) {
    this.page = page;
  }

  @Override
  public void customizeDocumentCommand(IDocument document, DocumentCommand command) {
    if (List.of(document.getLegalLineDelimiters()).contains(command.text)) {
      Outline outline = page.outline(command.offset, command.offset);
      // In a line's indentation, the rest of it goes along to the new line.
      if (!Lines.isFirst(outline.text(), command.offset) && command.length == 0) {
        command.length = Lines.skipSpaces(outline.text(), command.offset) - command.offset;
      }
      command.text += page.language().indentationAfter(outline, command.offset);
    } else if ("\t".equals(command.text) && page.language().forbidsTabs()) {
      command.text = " ".repeat(2 - Lines.column(document.get(), command.offset) % 2);
    }
  }
}
