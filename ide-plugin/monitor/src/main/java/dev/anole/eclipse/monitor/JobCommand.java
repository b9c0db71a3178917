package dev.anole.eclipse.monitor;

import dev.anole.client.job.JobState;
import dev.anole.client.job.WorkerView;
import dev.anole.crds.MpiJobSpec;
import dev.anole.eclipse.core.JobHandle;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eclipse.ui.IWorkbenchCommandConstants;

/** What can be done to the selected rows. Each is a command in plugin.xml, so keys can be bound. */
enum JobCommand {
  CONSOLE("Show C&onsole", Icon.CONSOLE),
  STACKS("Show Stac&ks", Icon.STACKS),
  FETCH("&Fetch Output", Icon.FETCH),
  RESUBMIT("Resu&bmit", Icon.RESUBMIT),
  SUSPEND("&Suspend...", Icon.SUSPEND),
  RESUME("&Resume", Icon.RESUME),
  CANCEL("Ca&ncel Job...", Icon.CANCEL),
  KILL("Kill &Worker...", Icon.KILL),
  DELETE("&Delete Job...", Icon.DELETE);

  final String label;
  final Icon icon;

  JobCommand(String label, Icon icon) {
    this.label = label;
    this.icon = icon;
  }

  String id() {
    return this == DELETE
        ? IWorkbenchCommandConstants.EDIT_DELETE
        : "dev.anole.eclipse.monitor." + name().toLowerCase(Locale.ROOT);
  }

  boolean appliesTo(List<Row> rows) {
    return !jobsOf(rows).isEmpty()
        && switch (this) {
          case CONSOLE, STACKS, FETCH, RESUBMIT ->
              rows.stream().map(row -> row.job().uid()).distinct().count() == 1;
          case SUSPEND, RESUME, CANCEL -> true;
          // The Delete key on a worker must not offer to delete its job.
          case DELETE -> rows.stream().allMatch(Row::isJob);
          case KILL ->
              rows.stream().map(Row::worker).distinct().count() == 1
                  && rows.getFirst().worker().filter(WorkerView::isLive).isPresent();
        };
  }

  /** Those of the rows' jobs that it makes sense for. */
  List<JobHandle> jobsOf(List<Row> rows) {
    Map<String, JobHandle> jobs = new LinkedHashMap<>();
    rows.stream()
        .map(Row::job)
        .filter(job -> suits(job.state()))
        .forEach(job -> jobs.put(job.uid(), job));
    return List.copyOf(jobs.values());
  }

  private boolean suits(JobState state) {
    MpiJobSpec spec = state.job().getSpec();
    boolean suspended = spec != null && Boolean.TRUE.equals(spec.suspend());
    return switch (this) {
      case CONSOLE, DELETE -> true;
      case STACKS, KILL -> spec != null && state.isActive();
      case FETCH -> spec != null && state.epoch() > 0;
      case RESUBMIT -> spec != null;
      case SUSPEND -> !state.hasEnded() && !suspended;
      case RESUME -> !state.hasEnded() && suspended;
      case CANCEL -> !state.hasEnded();
    };
  }
}
