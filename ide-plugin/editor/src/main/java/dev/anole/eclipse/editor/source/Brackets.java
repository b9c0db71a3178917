package dev.anole.eclipse.editor.source;

import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.source.ICharacterPairMatcher;
import org.jspecify.annotations.Nullable;

/** Matches the bracket before the caret, unless it is in a string or comment. */
final class Brackets implements ICharacterPairMatcher {
  private final SourcePage page;
  private int anchor = LEFT;

  Brackets(SourcePage page) {
    this.page = page;
  }

  @Override
  public @Nullable IRegion match(IDocument document, int offset) {
    int partner = offset == 0 ? -1 : page.outline(offset - 1, offset).partnerOf(offset - 1);
    if (partner < 0) {
      return null;
    }
    anchor = partner < offset ? RIGHT : LEFT;
    return new Region(Math.min(partner, offset - 1), Math.abs(partner - (offset - 1)) + 1);
  }

  @Override
  public int getAnchor() {
    return anchor;
  }

  @Override
  public void clear() {}

  @Override
  public void dispose() {}
}
