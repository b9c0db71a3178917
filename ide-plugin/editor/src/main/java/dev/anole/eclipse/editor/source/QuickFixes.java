package dev.anole.eclipse.editor.source;

import dev.anole.eclipse.editor.text.Finding;
import dev.anole.eclipse.editor.text.Fix;
import dev.anole.eclipse.editor.text.Language;
import dev.anole.eclipse.editor.text.Lines;
import dev.anole.eclipse.editor.text.Outline;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.contentassist.ICompletionProposal;
import org.eclipse.jface.text.quickassist.IQuickAssistInvocationContext;
import org.eclipse.jface.text.quickassist.IQuickAssistProcessor;
import org.eclipse.jface.text.source.Annotation;
import org.jspecify.annotations.Nullable;

/** Offers the fixes for the problems at the caret, or else in its line. */
final class QuickFixes implements IQuickAssistProcessor {
  private final SourcePage page;

  QuickFixes(SourcePage page) {
    this.page = page;
  }

  static List<Fix> of(List<Finding> findings, Language language, Outline outline) {
    return findings.stream()
        .filter(Finding::mayBeFixable)
        .flatMap(finding -> language.fixes(outline, finding).stream())
        .distinct()
        .toList();
  }

  @Override
  public ICompletionProposal[] computeQuickAssistProposals(IQuickAssistInvocationContext context) {
    Outline outline = page.outline();
    if (!page.report().text().equals(outline.text())) {
      page.offerFixesOnceChecked(outline.text());
    }
    int offset = context.getOffset();
    int line = Lines.number(outline.text(), offset);
    List<Finding> findings = page.report().findingsIn(outline.text());
    List<Fix> fixes =
        of(
            findings.stream().filter(finding -> finding.touches(offset)).toList(),
            page.language(),
            outline);
    if (fixes.isEmpty()) {
      fixes =
          of(
              findings.stream().filter(finding -> finding.line() == line).toList(),
              page.language(),
              outline);
    }
    return Stream.concat(fixes.stream(), page.language().assists(outline).stream())
        .map(
            fix ->
                new PlainProposal(fix.label()) {
                  @Override
                  public void apply(IDocument document) {
                    page.apply(fix);
                  }
                })
        .toArray(ICompletionProposal[]::new);
  }

  @Override
  public boolean canFix(Annotation annotation) {
    return page.report().findings().stream()
        .anyMatch(
            finding -> finding.mayBeFixable() && finding.message().equals(annotation.getText()));
  }

  @Override
  public boolean canAssist(IQuickAssistInvocationContext context) {
    return true;
  }

  @Override
  public @Nullable String getErrorMessage() {
    return null;
  }
}
