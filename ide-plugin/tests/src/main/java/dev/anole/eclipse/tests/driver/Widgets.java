package dev.anole.eclipse.tests.driver;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CCombo;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Group;
import org.eclipse.swt.widgets.Item;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Spinner;
import org.eclipse.swt.widgets.TabFolder;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.swt.widgets.Widget;
import org.eclipse.ui.forms.widgets.Hyperlink;

/** What a user can see of widgets. For the UI thread. */
final class Widgets {
  private Widgets() {}

  /** In reading order, with the items of bars, folders, tables and open branches. */
  static Stream<Widget> visibleIn(Widget widget) {
    if (widget.isDisposed() || (widget instanceof Control control && !control.isVisible())) {
      return Stream.empty();
    }
    Widget[] children = widget instanceof Composite parent ? parent.getChildren() : new Widget[0];
    Stream<Widget> inner = Stream.concat(Arrays.stream(items(widget)), Arrays.stream(children));
    return Stream.concat(Stream.of(widget), inner.flatMap(Widgets::visibleIn));
  }

  private static Widget[] items(Widget widget) {
    return switch (widget) {
      case ToolBar bar -> bar.getItems();
      case CTabFolder folder -> folder.getItems();
      case TabFolder folder -> folder.getItems();
      case Table table -> table.getItems();
      case Tree tree -> tree.getItems();
      case TreeItem item when item.getExpanded() -> item.getItems();
      default -> new Widget[0];
    };
  }

  /** A row's cells are joined by " | ". */
  static String text(Widget widget) {
    return switch (widget) {
      case Text text -> text.getText();
      case StyledText text -> text.getText();
      case Combo combo -> combo.getText();
      case CCombo combo -> combo.getText();
      case Spinner spinner -> spinner.getText();
      case TreeItem row -> cells(row.getParent().getColumnCount(), row::getText);
      case TableItem row -> cells(row.getParent().getColumnCount(), row::getText);
      case Label label -> plain(label.getText());
      case CLabel label -> plain(label.getText());
      case Group group -> plain(group.getText());
      case Link link -> plain(link.getText()).replaceAll("</?[aA]( [^>]*)?>", "");
      case Hyperlink link -> plain(link.getText());
      case Button button ->
          plain(button.getText().isEmpty() ? button.getToolTipText() : button.getText());
      case ToolItem item ->
          plain(item.getText().isEmpty() ? item.getToolTipText() : item.getText());
      case Item item -> plain(item.getText());
      default -> "";
    };
  }

  /** The one with just this text, or else the first whose text begins with it. */
  static <W extends Widget> Optional<W> named(String name, List<W> widgets) {
    return widgets.stream()
        .filter(
            widget -> text(widget).replaceFirst("(?s)( \\| .*|:|\\.\\.\\.|…)$", "").equals(name))
        .findFirst()
        .or(() -> widgets.stream().filter(widget -> text(widget).startsWith(name)).findFirst());
  }

  static void select(Widget widget, Widget item) {
    Event event = new Event();
    event.item = item;
    widget.notifyListeners(SWT.Selection, event);
  }

  private static String cells(int columns, Function<Integer, String> cell) {
    return IntStream.range(0, Math.max(1, columns))
        .boxed()
        .map(cell)
        .collect(Collectors.joining(" | "));
  }

  /** Without mnemonic and accelerator. */
  private static String plain(String label) {
    return Objects.toString(label, "").replaceAll("&(.)", "$1").replaceFirst("\t.*", "").strip();
  }
}
