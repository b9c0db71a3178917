package dev.anole.eclipse.editor.source;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.eclipse.jface.preference.IPreferenceStore;
import org.eclipse.jface.text.IAutoEditStrategy;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextHover;
import org.eclipse.jface.text.contentassist.ContentAssistant;
import org.eclipse.jface.text.contentassist.IContentAssistant;
import org.eclipse.jface.text.information.IInformationPresenter;
import org.eclipse.jface.text.information.InformationPresenter;
import org.eclipse.jface.text.presentation.IPresentationReconciler;
import org.eclipse.jface.text.quickassist.IQuickAssistAssistant;
import org.eclipse.jface.text.quickassist.QuickAssistAssistant;
import org.eclipse.jface.text.reconciler.IReconciler;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.DefaultAnnotationHover;
import org.eclipse.jface.text.source.IAnnotationHover;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.ui.editors.text.TextSourceViewerConfiguration;
import org.jspecify.annotations.Nullable;

/** Puts the source page's helpers into its viewer. */
final class SourceConfiguration extends TextSourceViewerConfiguration {
  private final SourcePage page;

  SourceConfiguration(SourcePage page, IPreferenceStore preferences) {
    super(preferences);
    this.page = page;
  }

  @Override
  public IPresentationReconciler getPresentationReconciler(ISourceViewer viewer) {
    return new Highlighter(page);
  }

  /** The inherited one checks spelling. */
  @Override
  public @Nullable IReconciler getReconciler(ISourceViewer viewer) {
    return null;
  }

  @Override
  public IContentAssistant getContentAssistant(ISourceViewer viewer) {
    ContentAssistant assistant = new ContentAssistant();
    assistant.setContentAssistProcessor(new Completions(page), IDocument.DEFAULT_CONTENT_TYPE);
    assistant.enableAutoActivation(true);
    assistant.setAutoActivationDelay(0);
    assistant.enableColoredLabels(true);
    assistant.setInformationControlCreator(HoverControl.PASSIVE);
    return assistant;
  }

  @Override
  public IQuickAssistAssistant getQuickAssistAssistant(ISourceViewer viewer) {
    QuickAssistAssistant assistant = new QuickAssistAssistant();
    assistant.setQuickAssistProcessor(new QuickFixes(page));
    return assistant;
  }

  @Override
  public ITextHover getTextHover(ISourceViewer viewer, String contentType) {
    return new Hover(page);
  }

  /** The hover for the keyboard, on F2. */
  @Override
  public IInformationPresenter getInformationPresenter(ISourceViewer viewer) {
    InformationPresenter presenter = new InformationPresenter(HoverControl.FOCUSABLE);
    presenter.setInformationProvider(new Hover(page), IDocument.DEFAULT_CONTENT_TYPE);
    presenter.setSizeConstraints(100, 20, false, true);
    return presenter;
  }

  @Override
  public IAnnotationHover getAnnotationHover(ISourceViewer viewer) {
    return new RulerHover(true);
  }

  @Override
  public IAnnotationHover getOverviewRulerAnnotationHover(ISourceViewer viewer) {
    return new RulerHover(false);
  }

  @Override
  public IAutoEditStrategy[] getAutoEditStrategies(ISourceViewer viewer, String contentType) {
    return new IAutoEditStrategy[] {new Typing(page)};
  }

  @Override
  public String[] getIndentPrefixes(ISourceViewer viewer, String contentType) {
    return page.language().forbidsTabs()
        ? new String[] {"  ", " ", "\t", ""}
        : super.getIndentPrefixes(viewer, contentType);
  }

  /** The rulers show HTML, and messages quote the user's text. */
  private final class RulerHover extends DefaultAnnotationHover {
    private final boolean vertical;

    RulerHover(boolean vertical) {
      super(!vertical);
      this.vertical = vertical;
    }

    @Override
    protected boolean isIncluded(Annotation annotation) {
      return vertical ? isShowInVerticalRuler(annotation) : isShowInOverviewRuler(annotation);
    }

    @Override
    protected String formatSingleMessage(String message) {
      return message.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    @Override
    protected String formatMultipleMessages(List<String> messages) {
      return messages.stream().map(this::formatSingleMessage).collect(joining("<br>"));
    }
  }
}
