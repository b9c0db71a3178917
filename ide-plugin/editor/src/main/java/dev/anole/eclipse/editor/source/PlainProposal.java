package dev.anole.eclipse.editor.source;

import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.contentassist.ICompletionProposal;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Point;
import org.jspecify.annotations.Nullable;

/** A proposal that has only a label. */
abstract class PlainProposal implements ICompletionProposal {
  private final String label;

  PlainProposal(String label) {
    this.label = label;
  }

  @Override
  public String getDisplayString() {
    return label;
  }

  @Override
  public @Nullable Point getSelection(IDocument document) {
    return null;
  }

  @Override
  public @Nullable String getAdditionalProposalInfo() {
    return null;
  }

  @Override
  public @Nullable Image getImage() {
    return null;
  }

  @Override
  public @Nullable IContextInformation getContextInformation() {
    return null;
  }
}
