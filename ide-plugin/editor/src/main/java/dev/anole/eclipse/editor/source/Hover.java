package dev.anole.eclipse.editor.source;

import dev.anole.eclipse.editor.text.Finding;
import dev.anole.eclipse.editor.text.Help;
import dev.anole.eclipse.editor.text.Outline;
import dev.anole.eclipse.editor.text.Token;
import java.util.List;
import java.util.Optional;
import org.eclipse.jface.text.IInformationControlCreator;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextHover;
import org.eclipse.jface.text.ITextHoverExtension;
import org.eclipse.jface.text.ITextHoverExtension2;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.information.IInformationProvider;
import org.eclipse.jface.text.information.IInformationProviderExtension;
import org.jspecify.annotations.Nullable;

/** Shows the problems under the pointer with their fixes, and what the word there means. */
final class Hover
    implements ITextHover,
        ITextHoverExtension,
        ITextHoverExtension2,
        IInformationProvider,
        IInformationProviderExtension {
  private final SourcePage page;

  Hover(SourcePage page) {
    this.page = page;
  }

  @Override
  public IRegion getHoverRegion(ITextViewer viewer, int offset) {
    Token token = page.outline(offset, offset).tokenAt(offset);
    return token == null
        ? new Region(offset, 0)
        : new Region(token.start(), token.end() - token.start());
  }

  @Override
  public HoverControl.@Nullable Content getHoverInfo2(ITextViewer viewer, IRegion region) {
    Outline outline = page.outline(region.getOffset(), region.getOffset() + region.getLength());
    int start = region.getOffset();
    int end = start + Math.max(1, region.getLength());
    List<Finding> findings =
        page.report().findingsIn(outline.text()).stream()
            .filter(finding -> finding.start() < end && start < finding.end())
            .toList();
    Optional<Help> help = page.language().help(outline, start);
    return findings.isEmpty() && help.isEmpty()
        ? null
        : new HoverControl.Content(
            findings.stream().map(Finding::message).toList(),
            QuickFixes.of(findings, page.language(), outline),
            help,
            page::apply);
  }

  @Override
  @SuppressWarnings("deprecation") // It must be implemented, and the newer method is used.
  public @Nullable String getHoverInfo(ITextViewer viewer, IRegion region) {
    return null;
  }

  @Override
  public IRegion getSubject(ITextViewer viewer, int offset) {
    // A caret at the end of a word means that word.
    boolean afterWord = offset > 0 && page.outline(offset, offset).tokenAt(offset) == null;
    return getHoverRegion(viewer, afterWord ? offset - 1 : offset);
  }

  @Override
  public @Nullable Object getInformation2(ITextViewer viewer, IRegion subject) {
    return getHoverInfo2(viewer, subject);
  }

  @Override
  @SuppressWarnings("deprecation") // As above.
  public @Nullable String getInformation(ITextViewer viewer, IRegion subject) {
    return null;
  }

  @Override
  public IInformationControlCreator getHoverControlCreator() {
    return HoverControl.PASSIVE;
  }
}
