package dev.anole.eclipse.monitor;

import dev.anole.client.Patience;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.core.runtime.ListenerList;
import org.eclipse.jface.dialogs.IDialogSettings;
import org.eclipse.jface.layout.PixelConverter;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.resource.LocalResourceManager;
import org.eclipse.jface.viewers.ISelection;
import org.eclipse.jface.viewers.ISelectionChangedListener;
import org.eclipse.jface.viewers.ISelectionProvider;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.jface.viewers.SelectionChangedEvent;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeColumn;
import org.eclipse.swt.widgets.TreeItem;

/** The tree of jobs, workers and ranks. It keeps selection and expansion as rows come and go. */
final class JobTree implements ISelectionProvider {
  /** How long the UI thread fills the tree before it attends to the user again. */
  private static final Duration SLICE = Duration.ofMillis(15);

  /** A job with more workers opens with these closed. */
  private static final int MOST_OPEN_WORKERS = 16;

  private final Tree tree;
  private final Branch root;
  private final Consumer<List<String>> onExpansion;
  private final ListenerList<ISelectionChangedListener> listeners = new ListenerList<>();
  private final Map<String, TreeItem> items = new HashMap<>();

  /** The keys of the rows that the user has selected, whether or not they show. */
  private final Set<String> selected = new HashSet<>();

  /** By key, what the user has opened or closed, the latest last. */
  private final SequencedMap<String, Boolean> expansion = new LinkedHashMap<>();

  private Map<String, Row> jobs = Map.of();
  private List<Row> all = List.of();
  private List<Row> shown = List.of();
  private Arrangement arrangement = Arrangement.NEWEST_FIRST;
  private IStructuredSelection selection = StructuredSelection.EMPTY;
  private boolean filling;
  private boolean changing;
  private boolean showSelection;

  /** {@code onExpansion} gets the UIDs of the open jobs, the latest first. */
  JobTree(Composite parent, IDialogSettings widths, Consumer<List<String>> onExpansion) {
    this.onExpansion = onExpansion;
    tree = new Tree(parent, SWT.MULTI | SWT.FULL_SELECTION);
    root =
        new Branch(
            new Branch.Shared(
                tree,
                new LocalResourceManager(JFaceResources.getResources(), tree),
                this::isExpanded,
                items),
            null);
    tree.setHeaderVisible(true);
    PixelConverter sizes = new PixelConverter(tree);
    for (Column column : Column.values()) {
      TreeColumn header = new TreeColumn(tree, SWT.LEFT);
      header.setText(column.title);
      header.setWidth(
          widths.get(column.name()) == null
              ? sizes.convertWidthInCharsToPixels(column.width)
              : widths.getInt(column.name()));
      // GTK stretches the last column, which is not the user's choice.
      if (column != Column.DETAILS) {
        header.addListener(SWT.Resize, event -> widths.put(column.name(), header.getWidth()));
      }

      header.addListener(SWT.Selection, event -> sortBy(column, header));
    }
    tree.addListener(SWT.Expand, event -> toggled((TreeItem) event.item, true));
    tree.addListener(SWT.Collapse, event -> toggled((TreeItem) event.item, false));
    tree.addListener(SWT.Selection, event -> userSelected());
  }

  Tree control() {
    return tree;
  }

  void show(List<Row> oldestFirst) {
    all = oldestFirst;
    jobs = all.stream().collect(Collectors.toMap(Row::key, row -> row));
    arrange(arrangement);
  }

  void filter(String words) {
    arrange(arrangement.filteredBy(words));
  }

  void selectAll() {
    tree.selectAll();
    userSelected();
  }

  int shownCount() {
    return shown.size();
  }

  /** Selects and opens a job, now or when it comes. */
  void reveal(String uid) {
    selected.clear();
    selected.add(uid);
    expansion.putLast(uid, true);
    reportExpansion();
    showSelection = true;
    Optional.ofNullable(items.get(uid)).ifPresent(Branch::unfinish);
    fillSoon();
  }

  private void sortBy(Column column, TreeColumn header) {
    arrange(arrangement.sortedBy(column));
    tree.setSortColumn(header);
    tree.setSortDirection(arrangement.descending() ? SWT.DOWN : SWT.UP);
  }

  private void arrange(Arrangement wanted) {
    arrangement = wanted;
    shown = arrangement.apply(all);
    fillSoon();
  }

  private void fillSoon() {
    if (!filling) {
      filling = true;
      tree.getDisplay().asyncExec(this::fill); // Input and painting go first.
    }
  }

  private void fill() {
    filling = false;
    if (tree.isDisposed()) {
      return;
    }
    Patience slice = new Patience();
    changing = true;
    try {
      if (!root.show(shown, () -> slice.hasLasted(SLICE))) {
        fillSoon();
      }
      restoreSelection();
    } finally {
      changing = false;
    }
    publishSelection();
  }

  /** When a selected row goes, GTK selects its neighbour, and a command would then hit that. */
  private void restoreSelection() {
    Set<TreeItem> wanted =
        selected.stream().map(items::get).filter(Objects::nonNull).collect(Collectors.toSet());
    if (showSelection && !wanted.isEmpty()) {
      showSelection = false;
      tree.setSelection(
          wanted.toArray(TreeItem[]::new)); // This also scrolls, and moves the keyboard's place.
      return;
    }
    for (TreeItem item : tree.getSelection()) {
      if (!wanted.remove(item)) {
        tree.deselect(item);
      }
    }
    wanted.forEach(tree::select);
  }

  private boolean isExpanded(Row row) {
    Row job = jobs.get(row.job().uid());
    return expansion.getOrDefault(
        row.key(), !row.isJob() && job != null && job.children().size() <= MOST_OPEN_WORKERS);
  }

  private void toggled(TreeItem item, boolean open) {
    expansion.putLast(Branch.rowOf(item).key(), open);
    Branch.unfinish(item);
    reportExpansion();
    fillSoon();
  }

  private void reportExpansion() {
    onExpansion.accept(
        expansion.reversed().entrySet().stream()
            .filter(Map.Entry::getValue)
            .map(Map.Entry::getKey)
            .toList());
  }

  private void userSelected() {
    if (changing) {
      return;
    }
    showSelection = false;
    selected.clear();
    Stream.of(tree.getSelection()).forEach(item -> selected.add(Branch.rowOf(item).key()));
    publishSelection();
  }

  private void publishSelection() {
    IStructuredSelection now =
        new StructuredSelection(Stream.of(tree.getSelection()).map(Branch::rowOf).toList());
    if (!now.equals(selection)) {
      selection = now;
      listeners.forEach(
          listener -> listener.selectionChanged(new SelectionChangedEvent(this, now)));
    }
  }

  List<Row> selectedRows() {
    return selection.stream().map(Row.class::cast).toList();
  }

  @Override
  public ISelection getSelection() {
    return selection;
  }

  @Override
  public void setSelection(ISelection wanted) {
    if (wanted instanceof IStructuredSelection rows && rows.getFirstElement() instanceof Row row) {
      reveal(row.job().uid());
    }
  }

  @Override
  public void addSelectionChangedListener(ISelectionChangedListener listener) {
    listeners.add(listener);
  }

  @Override
  public void removeSelectionChangedListener(ISelectionChangedListener listener) {
    listeners.remove(listener);
  }
}
