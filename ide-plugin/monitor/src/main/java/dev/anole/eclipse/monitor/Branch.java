package dev.anole.eclipse.monitor;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.eclipse.jface.resource.ResourceManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.swt.widgets.Widget;
import org.jspecify.annotations.Nullable;

/**
 * The items below one parent, which it brings in line with a list of rows. It touches only what has
 * changed, and stops when its time is up, since a native tree takes seconds to fill.
 */
final class Branch {
  /** What all branches of a tree have in common. {@code items} has each row's item by its key. */
  record Shared(
      Tree tree, ResourceManager images, Predicate<Row> isExpanded, Map<String, TreeItem> items) {}

  private static final class Node {
    final TreeItem item;
    final Branch children;
    Row row;

    /** Whether the items below show {@code row}'s children, or as many as they need to. */
    boolean complete;

    Node(TreeItem item, Branch children, Row row) {
      this.item = item;
      this.children = children;
      this.row = row;
    }
  }

  private final Shared shared;
  private final @Nullable TreeItem parent;
  private final List<Node> nodes = new ArrayList<>();

  Branch(Shared shared, @Nullable TreeItem parent) {
    this.shared = shared;
    this.parent = parent;
  }

  static Row rowOf(Widget item) {
    return ((Node) item.getData()).row;
  }

  /** To be called when the user has expanded the item. */
  static void unfinish(TreeItem item) {
    for (TreeItem above = item; above != null; above = above.getParentItem()) {
      ((Node) above.getData()).complete = false;
    }
  }

  /** Returns whether it has finished. If not, call it again, with these rows or newer ones. */
  boolean show(List<Row> rows, BooleanSupplier timeIsUp) {
    Set<String> wanted = rows.stream().map(Row::key).collect(Collectors.toSet());
    int at = 0;
    while (at < Math.max(rows.size(), nodes.size())) {
      Row row = at < rows.size() ? rows.get(at) : null;
      Node node = at < nodes.size() ? nodes.get(at) : null;
      if (node != null && row != null && node.row.key().equals(row.key())) {
        at++;
        if (isCurrent(node, row)) {
          continue;
        } else if (!update(node, row, timeIsUp)) {
          return false;
        }
      } else if (row == null
          || (node != null && (!wanted.contains(node.row.key()) || isNext(row, at)))) {
        remove(at);
      } else {
        insert(row, at);
      }
      if (timeIsUp.getAsBoolean()) {
        return false;
      }
    }
    return true;
  }

  @SuppressWarnings("ReferenceEquality") // Rows keeps the row of a job that has not changed.
  private static boolean isCurrent(Node node, Row row) {
    return node.row == row && node.complete;
  }

  /** If so, the row at {@code at} has moved down, and taking it out spares moving all others up. */
  private boolean isNext(Row row, int at) {
    return at + 1 < nodes.size() && nodes.get(at + 1).row.key().equals(row.key());
  }

  private void remove(int at) {
    nodes.remove(at).item.dispose();
  }

  private void insert(Row row, int at) {
    TreeItem moved = shared.items().get(row.key());
    if (moved != null) {
      remove(nodes.indexOf((Node) moved.getData()));
    }
    TreeItem item =
        parent == null
            ? new TreeItem(shared.tree(), SWT.NONE, at)
            : new TreeItem(parent, SWT.NONE, at);
    Node node = new Node(item, new Branch(shared, item), row);
    item.setData(node);
    nodes.add(at, node);

    label(item, null, row);
    shared.items().put(row.key(), item);
    item.addListener(SWT.Dispose, event -> shared.items().remove(row.key()));
  }

  private boolean update(Node node, Row row, BooleanSupplier timeIsUp) {
    label(node.item, node.row, row);
    node.row = row;
    boolean expanded = shared.isExpanded().test(row);
    List<Row> children = row.children();
    node.complete =
        expanded ? node.children.show(children, timeIsUp) : node.children.hint(children);
    if (expanded && !children.isEmpty() && !node.item.getExpanded()) {
      expand(node.item);
    }
    return node.complete;
  }

  /** A closed item needs only some child, for its expander to show. */
  private boolean hint(List<Row> rows) {
    if (rows.isEmpty()) {
      return show(rows, () -> false);
    } else if (nodes.isEmpty()) {
      insert(rows.getFirst(), 0);
    }
    return true;
  }

  /** GTK opens no item below a closed one, so those below are opened after it. */
  private void expand(TreeItem item) {
    item.setExpanded(true);
    for (TreeItem child : item.getItems()) {
      if (child.getItemCount() > 0 && shared.isExpanded().test(rowOf(child))) {
        expand(child);
      }
    }
  }

  private void label(TreeItem item, @Nullable Row before, Row row) {
    if (before == null || before.icon() != row.icon()) {
      item.setImage(shared.images().get(row.icon().descriptor()));
    }
    int index = 0;
    for (Column column : Column.values()) {
      if (!row.cell(column).equals(before == null ? "" : before.cell(column))) {
        item.setText(index, row.cell(column));
      }
      index++;
    }
  }
}
