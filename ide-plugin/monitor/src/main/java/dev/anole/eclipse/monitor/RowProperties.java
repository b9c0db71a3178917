package dev.anole.eclipse.monitor;

import static java.util.Objects.requireNonNullElse;

import dev.anole.client.report.Chart;
import dev.anole.client.report.JobFacts;
import dev.anole.client.report.JobFacts.Fact;
import dev.anole.crds.MpiJob;
import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.ui.views.properties.IPropertyDescriptor;
import org.eclipse.ui.views.properties.IPropertySource;
import org.eclipse.ui.views.properties.PropertyDescriptor;
import org.jspecify.annotations.Nullable;

/** What the Properties view shows of a row. */
final class RowProperties implements IPropertySource {
  private final Map<String, String> values = new LinkedHashMap<>();

  RowProperties(Row row) {
    values.put("Name", row.cell(Column.NAME));
    values.put("State", row.cell(Column.STATE));
    values.put("Context", requireNonNullElse(row.job().target().context(), ""));
    values.put("Namespace", requireNonNullElse(row.job().target().namespace(), ""));
    if (!row.isJob()) {
      values.put("Job", row.job().name());
      values.put("Pod", row.fullName());
      values.put("Node", row.cell(Column.NODE));
      values.put("Details", row.cell(Column.DETAILS));
      return;
    }
    MpiJob job = row.job().job();
    values.put("Message", row.job().state().message());
    row.job().state().obstacle().ifPresent(obstacle -> values.put("Waiting", obstacle));
    if (job.decodingProblem().isEmpty()) {
      JobFacts facts = new JobFacts(job, Chart.of(job, Instant.now()), ZoneId.systemDefault());
      for (List<Fact> part : List.of(facts.facts(), facts.figures())) {
        part.forEach(fact -> values.put(fact.term(), fact.value()));
      }
    }
  }

  @Override
  public IPropertyDescriptor[] getPropertyDescriptors() {
    return values.keySet().stream()
        .map(term -> new PropertyDescriptor(term, term))
        .toArray(IPropertyDescriptor[]::new);
  }

  @Override
  public @Nullable Object getPropertyValue(Object term) {
    return values.get(term.toString());
  }

  @Override
  public Object getEditableValue() {
    return "";
  }

  @Override
  public boolean isPropertySet(Object term) {
    return false;
  }

  @Override
  public void resetPropertyValue(Object term) {}

  @Override
  public void setPropertyValue(Object term, Object value) {}
}
