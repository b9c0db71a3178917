package dev.anole.eclipse.editor.source;

import dev.anole.eclipse.editor.jdl.Jdl;
import dev.anole.eclipse.editor.text.Edit;
import dev.anole.eclipse.editor.text.Proposal;
import java.util.List;
import java.util.Optional;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.contentassist.ICompletionProposal;
import org.eclipse.jface.text.contentassist.ICompletionProposalExtension2;
import org.eclipse.jface.text.contentassist.ICompletionProposalExtension5;
import org.eclipse.jface.text.contentassist.ICompletionProposalExtension6;
import org.eclipse.jface.text.contentassist.IContentAssistProcessor;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.jface.text.contentassist.IContextInformationValidator;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.jface.viewers.StyledString;
import org.eclipse.swt.graphics.Point;
import org.jspecify.annotations.Nullable;

/** Offers the language's proposals, and narrows them while the user types on. */
final class Completions implements IContentAssistProcessor {
  private final SourcePage page;

  Completions(SourcePage page) {
    this.page = page;
  }

  @Override
  public ICompletionProposal[] computeCompletionProposals(ITextViewer viewer, int offset) {
    int length = viewer.getDocument().getLength();
    return page.language().complete(page.outline(offset, offset), offset).stream()
        .map(proposal -> new Offer(proposal, length))
        .toArray(ICompletionProposal[]::new);
  }

  /** For "other." in JDL. */
  @Override
  public char[] getCompletionProposalAutoActivationCharacters() {
    return page.language() instanceof Jdl ? new char[] {'.'} : new char[0];
  }

  @Override
  public IContextInformation[] computeContextInformation(ITextViewer viewer, int offset) {
    return new IContextInformation[0];
  }

  @Override
  public char[] getContextInformationAutoActivationCharacters() {
    return new char[0];
  }

  @Override
  public @Nullable String getErrorMessage() {
    return null;
  }

  @Override
  public @Nullable IContextInformationValidator getContextInformationValidator() {
    return null;
  }

  /** {@code documentLength} tells how much has been typed since it was made. */
  private final class Offer extends PlainProposal
      implements ICompletionProposalExtension2,
          ICompletionProposalExtension5,
          ICompletionProposalExtension6 {
    private final Proposal proposal;
    private final int documentLength;

    Offer(Proposal proposal, int documentLength) {
      super(proposal.label());
      this.proposal = proposal;
      this.documentLength = documentLength;
    }

    @Override
    public boolean validate(IDocument document, int offset, DocumentEvent event) {
      int start = proposal.edit().start();
      try {
        return offset >= start
            && !Proposal.fitting(
                    List.of(proposal), document.get(start, offset - start).replaceFirst("^\"", ""))
                .isEmpty();
      } catch (BadLocationException e) {
        return false;
      }
    }

    @Override
    public void apply(IDocument document) {
      Edit edit = proposal.edit();
      page.change(
          new Edit(
              edit.start(),
              Math.max(edit.start(), edit.end() + document.getLength() - documentLength),
              edit.text()));
    }

    @Override
    public void apply(ITextViewer viewer, char trigger, int stateMask, int offset) {
      apply(viewer.getDocument());
      if (proposal.continues()) {
        viewer
            .getTextWidget()
            .getDisplay()
            .asyncExec(
                () -> {
                  if (viewer.getTextWidget() != null) {
                    viewer
                        .getTextOperationTarget()
                        .doOperation(ISourceViewer.CONTENTASSIST_PROPOSALS);
                  }
                });
      }
    }

    @Override
    public Point getSelection(IDocument document) {
      return new Point(proposal.edit().start() + proposal.caret(), 0);
    }

    @Override
    public StyledString getStyledDisplayString() {
      boolean named = proposal.label().endsWith(proposal.help().title());
      return new StyledString(proposal.label())
          .append(named ? "  " + proposal.help().type() : "", StyledString.QUALIFIER_STYLER);
    }

    @Override
    public @Nullable Object getAdditionalProposalInfo(IProgressMonitor monitor) {
      return proposal.help().description().isEmpty()
          ? null
          : new HoverControl.Content(
              List.of(), List.of(), Optional.of(proposal.help()), page::apply);
    }

    @Override
    public void selected(ITextViewer viewer, boolean smartToggle) {}

    @Override
    public void unselected(ITextViewer viewer) {}
  }
}
