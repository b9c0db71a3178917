package dev.anole.eclipse.monitor;

import java.util.List;
import java.util.function.Consumer;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.ui.PlatformUI;

/** A sentence with an icon, and below it a line of advice whose links do something. */
final class Notice {
  private final Composite box;
  private final Label icon;
  private final Label sentence;
  private final Link advice;
  private final GridData place = new GridData(SWT.FILL, SWT.TOP, true, false);

  /** {@code onLink} gets the {@code href} of the link that was followed. */
  Notice(Composite parent, Consumer<String> onLink) {
    box = new Composite(parent, SWT.NONE);
    box.setLayoutData(place);
    GridLayoutFactory.swtDefaults().numColumns(2).margins(8, 6).spacing(8, 3).applyTo(box);
    icon = new Label(box, SWT.NONE);
    GridDataFactory.swtDefaults().align(SWT.LEFT, SWT.TOP).span(1, 2).applyTo(icon);
    sentence = new Label(box, SWT.WRAP);
    advice = new Link(box, SWT.NONE);
    for (Control line : List.of(sentence, advice)) {
      GridDataFactory.fillDefaults().grab(true, false).hint(100, SWT.DEFAULT).applyTo(line);
    }
    advice.addListener(SWT.Selection, event -> onLink.accept(event.text));
    hide();
  }

  /** Only {@code links} is markup. {@code image} names one of the workbench's shared images. */
  void show(String image, String text, String links) {
    String escaped = LegacyActionTools.escapeMnemonics(text);
    if (place.exclude || !escaped.equals(sentence.getText()) || !links.equals(advice.getText())) {
      icon.setImage(PlatformUI.getWorkbench().getSharedImages().getImage(image));
      sentence.setText(escaped);
      advice.setText(links);
      setShown(true);
    }
  }

  void hide() {
    if (!place.exclude) {
      setShown(false);
    }
  }

  private void setShown(boolean shown) {
    place.exclude = !shown;
    box.setVisible(shown);
    box.getParent().layout(true, true);
  }
}
