package dev.anole.eclipse.monitor;

import static java.util.stream.Collectors.joining;

import dev.anole.client.job.WorkerView;
import dev.anole.eclipse.core.JobHandle;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.core.runtime.IAdaptable;
import org.eclipse.ui.views.properties.IPropertySource;
import org.jspecify.annotations.Nullable;

/**
 * A line of the tree: a job, one of its workers, or one of their ranks.
 *
 * @param key the same for as long as the row stands for the same thing
 * @param worker of a worker's or a rank's row
 * @param ranks the labels of the ranks that the row stands for; empty for a job
 * @param searchable what a filter looks through, in lower case
 */
record Row(
    String key,
    JobHandle job,
    Optional<WorkerView> worker,
    Set<String> ranks,
    Icon icon,
    Map<Column, String> cells,
    List<Row> children,
    String searchable)
    implements IAdaptable {

  Row(
      String key,
      JobHandle job,
      Optional<WorkerView> worker,
      Set<String> ranks,
      Icon icon,
      Map<Column, String> cells,
      List<Row> children) {
    this(
        key,
        job,
        worker,
        ranks,
        icon,
        cells,
        children,
        Stream.concat(
                cells.values().stream(), children.stream().map(child -> child.cell(Column.NODE)))
            .distinct()
            .collect(joining(" "))
            .toLowerCase(Locale.ROOT));
  }

  boolean isJob() {
    return worker.isEmpty();
  }

  /** As kubectl and anole know the job or the worker. */
  String fullName() {
    return worker.map(WorkerView::name).orElse(job.name());
  }

  String cell(Column column) {
    return cells.getOrDefault(column, "");
  }

  @Override
  public <T> @Nullable T getAdapter(Class<T> wanted) {
    return wanted == IPropertySource.class ? wanted.cast(new RowProperties(this)) : null;
  }

  /** The workbench compares selections, and a whole resource is too much for that. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Row row
        && key.equals(row.key)
        && job.target().equals(row.job.target())
        && cells.equals(row.cells)
        && version().equals(row.version());
  }

  @Override
  public int hashCode() {
    return key.hashCode();
  }

  private String version() {
    return job.job().getMetadata().getResourceVersion();
  }
}
