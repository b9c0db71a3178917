package dev.anole.eclipse.tests.driver;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.eclipse.core.resources.IFile;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CCombo;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Spinner;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.swt.widgets.Widget;
import org.eclipse.ui.IWorkbenchPart;
import org.eclipse.ui.ide.IDE;

/**
 * A window, dialog, view or editor, as a user meets it. Widgets are named by their text, or its
 * beginning, without mnemonic or colon. Every method waits for what it names.
 */
public record Area(Control control) {
  public static Area window() {
    return new Area(Ui.get(() -> Ui.window().getShell()));
  }

  public static Area dialog(String title) {
    return new Area(
        Ui.find(
            () ->
                Ui.dialogs().reversed().stream()
                    .filter(shell -> shell.getText().startsWith(title))
                    .findFirst(),
            () -> "no dialog '" + title + "' among " + Ui.dialogs()));
  }

  /** The dialog or pop-up that shows this text, such as a list of completions. */
  public static Area popup(String text) {
    return Ui.find(
        () ->
            Ui.dialogs().stream()
                .map(Area::new)
                .filter(area -> area.text().contains(text))
                .findFirst(),
        () ->
            "no '"
                + text
                + "' in "
                + Ui.dialogs().stream().map(shell -> new Area(shell).text()).toList());
  }

  /** Shows the view, with the focus. Its tool bar belongs to {@link #withFrame}. */
  public static Area view(String id) {
    return of(Ui.get(() -> Ui.page().showView(id)));
  }

  /** Opens the file in its usual editor. */
  public static Area editor(IFile file) {
    return of(Ui.get(() -> IDE.openEditor(Ui.page(), file)));
  }

  public static Area of(IWorkbenchPart part) {
    return new Area(Ui.get(() -> (Control) part.getSite().getService(MPart.class).getWidget()));
  }

  /** A view or editor with the tabs and the tool bar above it. */
  public Area withFrame() {
    return new Area(
        Ui.get(
            () -> {
              Control frame = control;
              while (!(frame instanceof CTabFolder)) {
                frame = frame.getParent();
              }
              return frame;
            }));
  }

  /** Gives its shell the keyboard. */
  public Area activate() {
    Ui.until(
        "the shell becomes active",
        () -> {
          Shell shell = control.getShell();
          boolean active = shell.equals(shell.getDisplay().getActiveShell());
          if (!active) {
            shell.forceActive();
          }
          return active;
        });
    return this;
  }

  /** All that it shows: a line for each widget, and " | " between a row's cells. */
  public String text() {
    return Ui.get(
        () ->
            widgets(any -> true).stream()
                .map(Widgets::text)
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n")));
  }

  public Area awaitText(String text) {
    find("'" + text + "'", () -> Optional.of(this).filter(area -> text().contains(text)));
    return this;
  }

  public void awaitClosed() {
    Ui.find(() -> Optional.of(control).filter(Control::isDisposed), () -> "still open:\n" + text());
  }

  /** The first visible widget of a type. */
  public <W extends Widget> W first(Class<W> type) {
    return find(
        type.getSimpleName(), () -> widgets(type::isInstance).stream().findFirst().map(type::cast));
  }

  public <W extends Widget> W named(Class<W> type, String name) {
    return type.cast(named(type::isInstance, name));
  }

  public boolean isEnabled(String button) {
    Widget widget = named(Gestures::isClickable, button);
    return Ui.get(() -> Gestures.isEnabled(widget));
  }

  /** A button of any kind, a tool item by its tip, a link or a tab, once it is enabled. */
  public Area click(String name) {
    Widget widget =
        find(
            "enabled '" + name + "'",
            () -> Widgets.named(name, widgets(Gestures::isClickable)).filter(Gestures::isEnabled));
    Ui.later(() -> Gestures.click(widget));
    return this;
  }

  /** The input that follows a label. */
  public Control field(String label) {
    Widget name = named(widget -> widget instanceof Label || widget instanceof Button, label);
    return find(
        "field after '" + label + "'",
        () ->
            widgets(any -> true).stream()
                .dropWhile(widget -> !widget.equals(name))
                .filter(Gestures::isInput)
                .map(Control.class::cast)
                .findFirst());
  }

  public String value(String label) {
    Control field = field(label);
    return Ui.get(() -> Widgets.text(field));
  }

  /** Replaces a field's text, or picks one of its choices. The field keeps the focus. */
  public Area fill(String label, String value) {
    Control field = field(label);
    Ui.until("'" + label + "' is enabled", field::isEnabled);
    Ui.later(
        () -> {
          field.setFocus();
          switch (field) {
            case Text text -> text.setText(value);
            case StyledText text -> text.setText(value);
            case Spinner spinner -> spinner.setSelection(Integer.parseInt(value));
            case Combo combo -> combo.setText(value);
            case CCombo combo -> combo.setText(value);
            default -> throw new AssertionError(field);
          }
          if (!Widgets.text(field).equals(value)) {
            throw new AssertionError("'" + label + "' does not take '" + value + "'");
          }
          if (!(field instanceof Text || field instanceof StyledText)) {
            Widgets.select(field, null);
          }
        });
    return this;
  }

  /** The visible rows of its trees and tables. */
  public List<String> rows() {
    return Ui.get(() -> widgets(Gestures::isRow).stream().map(Widgets::text).toList());
  }

  /** Selects a row of a tree or table, and opens the branches that lead to it. */
  public Area select(String... path) {
    find(
        "row " + List.of(path),
        () -> {
          Optional<Widget> row = row(path);
          row.ifPresent(Gestures::select);
          return row;
        });
    return this;
  }

  public Area expand(String... path) {
    find("row " + List.of(path), () -> row(path).map(row -> Gestures.children((TreeItem) row)));
    return this;
  }

  public Area doubleClick(String... path) {
    select(path);
    Ui.later(
        () -> {
          Event event = new Event();
          event.item = row(path).orElseThrow();
          Gestures.owner(event.item).notifyListeners(SWT.DefaultSelection, event);
        });
    return this;
  }

  /** The context menu of its tree, table or text. */
  public Menus contextMenu() {
    Control owner =
        find(
            "context menu",
            () ->
                widgets(widget -> widget instanceof Control inner && inner.getMenu() != null)
                    .stream()
                    .map(Control.class::cast)
                    .reduce(
                        (outer, inner) ->
                            outer instanceof Tree
                                    || outer instanceof Table
                                    || outer instanceof StyledText
                                ? outer
                                : inner));
    Ui.run(owner::setFocus);
    return new Menus(owner::getMenu);
  }

  public Menus menuBar() {
    return new Menus(() -> control.getShell().getMenuBar());
  }

  public Path screenshot(String name) {
    return Screenshots.take(
        name, () -> control instanceof Shell shell ? onScreen(shell) : onScreen(control));
  }

  /** SWT's bounds allow for a frame, which this window manager does not draw. */
  private static Rectangle onScreen(Shell shell) {
    Rectangle client = shell.getDisplay().map(shell, null, shell.getClientArea());
    return shell.getMenuBar() == null
        ? client
        : new Rectangle(client.x, 0, client.width, client.y + client.height);
  }

  private static Rectangle onScreen(Control control) {
    return control.getDisplay().map(control.getParent(), null, control.getBounds());
  }

  private Optional<Widget> row(String... path) {
    Optional<Widget> row = Widgets.named(path[0], widgets(Gestures::isRow));
    for (String name : List.of(path).subList(1, path.length)) {
      row = row.flatMap(parent -> Widgets.named(name, Gestures.children((TreeItem) parent)));
    }
    return row;
  }

  private Widget named(Predicate<Widget> kind, String name) {
    return find("'" + name + "'", () -> Widgets.named(name, widgets(kind)));
  }

  private List<Widget> widgets(Predicate<Widget> kind) {
    return Widgets.visibleIn(control).filter(kind).toList();
  }

  private <T> T find(String what, Callable<Optional<T>> search) {
    return Ui.find(search, () -> "no " + what + " in:\n" + text());
  }
}
