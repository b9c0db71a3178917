package dev.anole.eclipse.tests.driver;

import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CCombo;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Spinner;
import org.eclipse.swt.widgets.TabItem;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolItem;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.swt.widgets.Widget;
import org.eclipse.ui.forms.widgets.Hyperlink;

/** What the mouse does to widgets, as the events that SWT then sends. For the UI thread. */
final class Gestures {
  private Gestures() {}

  static List<TreeItem> children(TreeItem item) {
    if (!item.getExpanded()) {
      Event event = new Event();
      event.item = item;
      item.getParent().notifyListeners(SWT.Expand, event);
      item.setExpanded(true);
    }
    return List.of(item.getItems());
  }

  static void select(Widget row) {
    owner(row).setFocus();
    if (row instanceof TreeItem item) {
      item.getParent().setSelection(item);
    } else if (row instanceof TableItem item) {
      item.getParent().setSelection(item);
    }
    Widgets.select(owner(row), row);
  }

  static Control owner(Widget row) {
    return row instanceof TreeItem item ? item.getParent() : ((TableItem) row).getParent();
  }

  static void click(Widget widget) {
    switch (widget) {
      case CTabItem tab -> {
        tab.getParent().setSelection(tab);
        Widgets.select(tab.getParent(), tab);
      }
      case TabItem tab -> {
        tab.getParent().setSelection(tab);
        Widgets.select(tab.getParent(), tab);
      }
      case Hyperlink link -> {
        Event enter = new Event();
        enter.character = SWT.CR;
        link.notifyListeners(SWT.KeyDown, enter);
      }
      case Link link -> {
        Event event = new Event();
        event.text =
            link.getText().replaceFirst("(?s).*?<a(?: href=\"([^\"]*)\">.*|>(.*?)</a>.*)", "$1$2");
        link.notifyListeners(SWT.Selection, event);
      }
      case Button radio when (radio.getStyle() & SWT.RADIO) != 0 -> {
        for (Control sibling : radio.getParent().getChildren()) {
          if (sibling instanceof Button other
              && (other.getStyle() & SWT.RADIO) != 0
              && other.getSelection()) {
            other.setSelection(false);
            Widgets.select(other, null);
          }
        }
        radio.setSelection(true);
        Widgets.select(radio, null);
      }
      case Button button -> {
        button.setFocus();
        button.setSelection(!button.getSelection());
        Widgets.select(button, null);
      }
      case ToolItem item -> {
        item.setSelection(!item.getSelection());
        Widgets.select(item, null);
      }
      default -> throw new AssertionError(widget);
    }
  }

  static boolean isClickable(Widget widget) {
    return widget instanceof Button
        || widget instanceof ToolItem
        || widget instanceof Link
        || widget instanceof Hyperlink
        || widget instanceof CTabItem
        || widget instanceof TabItem;
  }

  static boolean isInput(Widget widget) {
    return widget instanceof Text
        || widget instanceof StyledText
        || widget instanceof Combo
        || widget instanceof CCombo
        || widget instanceof Spinner;
  }

  static boolean isRow(Widget widget) {
    return widget instanceof TreeItem || widget instanceof TableItem;
  }

  static boolean isEnabled(Widget widget) {
    return widget instanceof ToolItem item
        ? item.isEnabled()
        : !(widget instanceof Control inner) || inner.isEnabled();
  }
}
