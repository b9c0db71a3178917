package dev.anole.eclipse.editor.source;

import static java.util.Objects.requireNonNull;

import dev.anole.eclipse.editor.text.Fix;
import dev.anole.eclipse.editor.text.Help;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceColors;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.text.AbstractInformationControl;
import org.eclipse.jface.text.IInformationControlCreator;
import org.eclipse.jface.text.IInformationControlExtension2;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.forms.events.IHyperlinkListener;
import org.eclipse.ui.forms.widgets.Hyperlink;
import org.jspecify.annotations.Nullable;

/** The pop-up of hovers and proposals. It uses no HTML, so the user's text stays text. */
final class HoverControl extends AbstractInformationControl
    implements IInformationControlExtension2 {
  /** What it shows. */
  record Content(
      List<String> problems, List<Fix> fixes, Optional<Help> help, Consumer<Fix> apply) {}

  static final IInformationControlCreator PASSIVE = shell -> new HoverControl(shell, false);
  static final IInformationControlCreator FOCUSABLE = shell -> new HoverControl(shell, true);

  private static final int WIDEST_IN_LETTERS = 72;

  private @Nullable Composite body;

  private HoverControl(Shell parent, boolean resizable) {
    super(parent, resizable);
    create();
  }

  @Override
  protected void createContent(Composite parent) {
    body = new Composite(parent, SWT.NONE);
    body.setBackground(parent.getBackground());
    body.setForeground(parent.getForeground());
    GridLayoutFactory.swtDefaults().margins(8, 6).applyTo(body);
  }

  @Override
  public void setInput(Object input) {
    Composite parent = requireNonNull(body);
    Stream.of(parent.getChildren()).forEach(Control::dispose);
    if (input instanceof Content content) {
      content.problems().forEach(problem -> paragraph(parent).setText(problem));
      content.fixes().forEach(fix -> link(parent, fix, content.apply()));
      content.help().ifPresent(help -> describe(parent, help));
    }
    parent.layout();
  }

  private void link(Composite parent, Fix fix, Consumer<Fix> apply) {
    Hyperlink link = new Hyperlink(parent, SWT.NONE);
    link.setText(fix.label().replace("&", "&&"));
    link.setUnderlined(true);
    link.setBackground(parent.getBackground());
    link.setForeground(JFaceColors.getHyperlinkText(parent.getDisplay()));
    GridDataFactory.swtDefaults().indent(12, 0).applyTo(link);
    link.addHyperlinkListener(
        IHyperlinkListener.linkActivatedAdapter(
            event ->
                parent
                    .getDisplay()
                    .asyncExec(
                        () -> {
                          dispose();
                          apply.accept(fix);
                        })));
  }

  private static void describe(Composite parent, Help help) {
    StyledText title = paragraph(parent);
    title.setText(help.title() + "  " + help.type());
    title.setStyleRange(new StyleRange(0, help.title().length(), null, null, SWT.BOLD));
    if (!help.description().isEmpty()) {
      StyledText description = paragraph(parent);
      description.setText(help.description().replace("`", ""));
      int at = 0;
      boolean code = false;
      for (String part : help.description().split("`", -1)) {
        if (code) {
          StyleRange range = new StyleRange(at, part.length(), null, null);
          range.font = JFaceResources.getTextFont();
          description.setStyleRange(range);
        }
        at += part.length();
        code = !code;
      }
    }
  }

  private static StyledText paragraph(Composite parent) {
    StyledText text = new StyledText(parent, SWT.WRAP | SWT.READ_ONLY);
    text.setBackground(parent.getBackground());
    text.setForeground(parent.getForeground());
    text.setCaret(null);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(text);
    return text;
  }

  @Override
  public Point computeSizeHint() {
    int widest = computeSizeConstraints(WIDEST_IN_LETTERS, 1).x;
    Point constraints = getSizeConstraints();
    int most = constraints == null ? widest : Math.min(widest, constraints.x);
    Point natural = getShell().computeSize(SWT.DEFAULT, SWT.DEFAULT, true);
    return natural.x <= most ? natural : getShell().computeSize(most, SWT.DEFAULT, true);
  }

  @Override
  public boolean hasContents() {
    return body != null && body.getChildren().length > 0;
  }

  /** The one that takes its place when the pointer moves into it, or on F2. */
  @Override
  public IInformationControlCreator getInformationPresenterControlCreator() {
    return FOCUSABLE;
  }

  @Override
  public void setFocus() {
    super.setFocus();
    Stream.of(requireNonNull(body).getChildren())
        .filter(Hyperlink.class::isInstance)
        .findFirst()
        .ifPresent(Control::setFocus);
  }
}
