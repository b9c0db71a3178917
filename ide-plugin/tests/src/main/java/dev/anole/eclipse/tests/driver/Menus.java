package dev.anole.eclipse.tests.driver;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;

/** A menu bar or a context menu. Eclipse fills a menu only as it opens. */
public final class Menus {
  private final Supplier<Menu> root;

  Menus(Supplier<Menu> root) {
    this.root = root;
  }

  /** Waits until the entry is there and enabled, and chooses it. */
  public void choose(String... path) {
    List<String> parents = List.of(path).subList(0, path.length - 1);
    String name = path[path.length - 1];
    Ui.find(
        () ->
            open(
                parents, items -> entry(name, items).filter(MenuItem::isEnabled).map(Menus::click)),
        () -> "no enabled " + List.of(path) + " among " + open(parents, Menus::texts));
    Ui.run(() -> {});
  }

  /** The enabled entries of the menu at this path. */
  public List<String> enabled(String... path) {
    return Ui.get(() -> open(List.of(path), Menus::texts));
  }

  private <T> T open(List<String> path, Function<List<MenuItem>, T> use) {
    Deque<Menu> shown = new ArrayDeque<>();
    try {
      List<MenuItem> items = show(root.get(), shown);
      for (String name : path) {
        items = show(entry(name, items).map(MenuItem::getMenu).orElse(null), shown);
      }
      return use.apply(items);
    } finally {
      shown.stream()
          .filter(menu -> !menu.isDisposed())
          .forEach(menu -> menu.notifyListeners(SWT.Hide, new Event()));
    }
  }

  private static List<MenuItem> show(Menu menu, Deque<Menu> shown) {
    if (menu == null) {
      return List.of();
    }
    menu.notifyListeners(SWT.Show, new Event());
    shown.push(menu);
    return List.of(menu.getItems());
  }

  /** The entries of Run As are numbered. */
  private static Optional<MenuItem> entry(String name, List<MenuItem> items) {
    return Widgets.named(name, items)
        .or(
            () ->
                items.stream()
                    .filter(item -> Widgets.text(item).replaceFirst("^\\d ", "").equals(name))
                    .findFirst());
  }

  /** Queued before the menu hides, which queues the disposal of its entries. */
  private static MenuItem click(MenuItem item) {
    item.getDisplay()
        .asyncExec(
            () -> {
              if ((item.getStyle() & (SWT.CHECK | SWT.RADIO)) != 0) {
                item.setSelection((item.getStyle() & SWT.RADIO) != 0 || !item.getSelection());
              }
              Widgets.select(item, null);
            });
    return item;
  }

  private static List<String> texts(List<MenuItem> items) {
    return items.stream()
        .filter(MenuItem::isEnabled)
        .map(Widgets::text)
        .filter(text -> !text.isEmpty())
        .toList();
  }
}
