package dev.anole.eclipse.monitor;

import dev.anole.client.Problem;
import dev.anole.client.connection.Target;
import dev.anole.client.watch.JobWatch;
import dev.anole.client.watch.Sight;
import dev.anole.eclipse.core.Settings;
import dev.anole.eclipse.core.Tasks;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.eclipse.core.runtime.ILog;
import org.eclipse.core.runtime.preferences.IEclipsePreferences.IPreferenceChangeListener;
import org.eclipse.swt.widgets.Display;
import org.jspecify.annotations.Nullable;

/** Watches the place that the preferences name, and hands the UI thread only the latest news. */
final class Feed implements AutoCloseable {
  /**
   * What the view has to show.
   *
   * @param place empty until the cluster has answered
   * @param rows as they were last seen, oldest first
   * @param trouble why they are not current, as a sentence
   * @param heardAt when they were last known to be current
   */
  record News(Optional<Target> place, List<Row> rows, Optional<String> trouble, Instant heardAt) {
    static final News NONE = new News(Optional.empty(), List.of(), Optional.empty(), Instant.EPOCH);

    News lost(Problem problem, Optional<Instant> heard) {
      return new News(place, rows, Optional.of(Tasks.sentence(problem)), heard.orElse(heardAt));
    }
  }

  private final Display display;
  private final Consumer<News> view;
  private final IPreferenceChangeListener preferences;
  private @Nullable Run run;
  private List<String> detailed = List.of();
  private boolean closed;

  Feed(Display display, Consumer<News> view) {
    this.display = display;
    this.view = view;
    preferences = change -> display.asyncExec(() -> start(/* anew= */ false));
    Settings.node().addPreferenceChangeListener(preferences);
  }

  void restart() {
    start(/* anew= */ true);
  }

  private void start(boolean anew) {
    if (closed) {
      return;
    }
    try {
      Target target = Settings.target();
      if (!anew && run != null && run.target.equals(target)) {
        return;
      }
      stop();
      // Rows stay through a refresh, so that the selection does too.
      News before = run != null && run.target.equals(target) ? run.latest : News.NONE;
      view.accept(before);
      run = new Run(target, before);
    } catch (Problem problem) {
      stop();
      run = null;
      view.accept(News.NONE.lost(problem, Optional.empty()));
    }
  }

  void detail(List<String> uids) {
    detailed = uids;
    if (run != null) {
      run.watch.detail(uids);
    }
  }

  private void stop() {
    if (run != null) {
      run.watch.close();
    }
  }

  @Override
  public void close() {
    closed = true;
    Settings.node().removePreferenceChangeListener(preferences);
    stop();
  }

  /** One watch. What it says after it has been replaced is dropped. */
  private final class Run {
    final Target target;
    final JobWatch watch;
    final Rows rows = new Rows(ZoneId.systemDefault());
    final AtomicBoolean posted = new AtomicBoolean();
    volatile News latest;

    Run(Target target, News before) {
      this.target = target;
      latest = before;
      watch = JobWatch.start(target, this::see);
      watch.detail(detailed);
    }

    private void see(Sight sight) {
      latest =
          switch (sight) {
            case Sight.Seen seen ->
                new News(Optional.of(seen.place()), rows.of(seen), Optional.empty(), Instant.now());
            case Sight.Lost(Problem problem, Optional<Instant> heard) -> {
              if (problem.kind() == Problem.Kind.FAILED && latest.trouble().isEmpty()) {
                ILog.of(Feed.class).error(Tasks.sentence(problem), problem);
              }
              yield latest.lost(problem, heard);
            }
          };
      if (!posted.getAndSet(true) && !display.isDisposed()) {
        display.asyncExec(this::deliver);
      }
    }

    private void deliver() {
      posted.set(false);
      if (!closed && equals(run)) {
        view.accept(latest);
      }
    }
  }
}
