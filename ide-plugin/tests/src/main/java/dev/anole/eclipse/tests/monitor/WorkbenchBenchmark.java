package dev.anole.eclipse.tests.monitor;

import dev.anole.client.Specs;
import dev.anole.crds.MpiJob;
import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Figures;
import dev.anole.e2e.support.Namespace;
import dev.anole.eclipse.tests.driver.Area;
import dev.anole.eclipse.tests.driver.StallProbe;
import dev.anole.eclipse.tests.driver.Ui;
import io.fabric8.kubernetes.client.Watch;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.fabric8.kubernetes.client.dsl.Resource;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.ui.console.IConsoleConstants;
import org.eclipse.ui.console.IConsoleView;
import org.eclipse.ui.console.TextConsole;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * The workbench with a thousand jobs in the view and a console that takes 100,000 lines. BENCH_JOBS
 * and BENCH_LINES in the environment change these.
 */
@Tag("bench")
@SuppressWarnings("try") // The probes only have to be open meanwhile.
class WorkbenchBenchmark {
  private static final int JOBS =
      Integer.parseInt(System.getenv().getOrDefault("BENCH_JOBS", "1000"));
  private static final int LINES =
      Integer.parseInt(System.getenv().getOrDefault("BENCH_LINES", "100000"));
  private static final Duration LONG = Duration.ofMinutes(10);

  private Namespace namespace;
  private Area view;
  private Tree tree;

  private Resource<MpiJob> idleJob(String name) {
    MpiJob job =
        Specs.job(
            name,
            Map.of(
                "image",
                "anole/examples:dev",
                "command",
                List.of("hello"),
                "workers",
                1,
                "suspend",
                true));
    return Namespace.API.resources(MpiJob.class).inNamespace(namespace.name).resource(job);
  }

  @Test
  @Timeout(value = 30, unit = TimeUnit.MINUTES)
  void aFullViewAndAFloodedConsole(Namespace place) throws Exception {
    namespace = place;
    IntStream.range(0, JOBS).parallel().forEach(number -> idleJob("sweep-" + number).create());
    Ui.eventually()
        .atMost(LONG)
        .pollInterval(Duration.ofSeconds(3))
        .until(
            () ->
                namespace
                        .kubectl("get", "mj")
                        .lines()
                        .filter(line -> line.contains("Suspended"))
                        .count()
                    == JOBS);

    Figures filled = new Figures();
    long opened = System.nanoTime();
    try (StallProbe probe = new StallProbe("opening the perspective")) {
      view = Views.jobs();
      tree = view.first(Tree.class);
    }
    try (StallProbe probe = new StallProbe("filling the view")) {
      awaitUi(() -> tree.getItemCount() == JOBS);
      filled.add(since(opened));
    }
    filled.print("Opening, until " + JOBS + " jobs show", "ms");
    try (StallProbe probe = new StallProbe("changes")) {
      Changes changes = new Changes();
      IntStream.range(0, 3 * Figures.ROUNDS).forEach(changes::measure);
      changes.print("");
    }
    flood();
    filterAndSort();
    Area.window().screenshot("benchmark");
    Views.close();
  }

  /** Its pods find no node, so that the cluster can hold them. */
  @Test
  void anOpenJobOfManyWorkers(Namespace place) throws InterruptedException {
    int workers = 500;
    view = Views.jobs();
    tree = view.first(Tree.class);
    place.submit(
        "wide",
        ClusterJob.EXAMPLES
            + ", command: [hello], workers: "
            + workers
            + ", template: {spec: {nodeSelector: {absent: label}}}");
    view.select("wide", "worker 0");
    try (StallProbe probe = new StallProbe(workers + " workers come and go")) {
      awaitUi(
          () ->
              tree.getItem(0).getItemCount() == workers
                  && tree.getItem(0).getItem(workers - 1).getText(1).equals("Unschedulable"));
      place.kubectl("delete", "mj", "wide", "--wait=false");
      awaitUi(() -> tree.getItemCount() == 0);
    }
    Views.close();
  }

  /** The console follows from before the first line, and changes go on until it has the last. */
  private void flood() throws Exception {
    String script =
        "until [ -e /anole/go ]; do sleep 0.1; done; seq -f \"line %.0f of a solver that reports its residual at every single step\" "
            + LINES
            + "; echo the-end; sleep 600";
    ClusterJob job =
        namespace.submit(
            "flood", ClusterJob.EXAMPLES + ", workers: 1, script: 'echo ready; " + script + "'");
    job.awaitPhase("Running");
    awaitUi(() -> tree.getItem(0).getText().equals("flood"));
    try (StallProbe probe = new StallProbe("opening the console")) {
      Ui.run(
          () -> {
            tree.setSelection(tree.getItem(0));
            tree.notifyListeners(SWT.Selection, new Event());
            tree.notifyListeners(SWT.DefaultSelection, new Event());
          });
      awaitUi(() -> consoleEnd().contains("ready"));
    }
    Changes changes = new Changes();
    Figures taken = new Figures();
    try (StallProbe probe = new StallProbe(LINES + " lines, and changes")) {
      namespace.kubectl("exec", "flood-worker-0", "--", "touch", "/anole/go");
      long begun = System.nanoTime();
      CompletableFuture<Void> shown =
          CompletableFuture.runAsync(
              () -> {
                awaitUi(() -> consoleEnd().contains("the-end"));
                taken.add(since(begun));
              },
              task -> Thread.ofPlatform().start(task));
      int round = 0;
      do {
        changes.measure(round++);
      } while (!shown.isDone() || round < Figures.ROUNDS);
      shown.get();
    }
    taken.print("Until the console has all " + LINES + " lines", "ms");
    changes.print(", with the console");
    StallProbe.printHeap();
  }

  private void filterAndSort() throws InterruptedException {
    Text filter = view.first(Text.class);
    try (StallProbe probe = new StallProbe("filtering and sorting")) {
      Ui.run(() -> filter.setText("flood"));
      awaitUi(() -> tree.getItemCount() == 1);
      Ui.run(() -> filter.setText(""));
      awaitUi(() -> tree.getItemCount() == JOBS + 1);
      Ui.run(() -> tree.getColumn(0).notifyListeners(SWT.Selection, new Event()));
      awaitUi(
          () ->
              tree.getItemCount() == JOBS + 1
                  && tree.getItem(JOBS)
                      .getText()
                      .equals("sweep-" + "9".repeat(Integer.toString(JOBS - 1).length())));
    }
  }

  private static String consoleEnd() throws BadLocationException {
    if (Ui.page().findView(IConsoleConstants.ID_CONSOLE_VIEW) instanceof IConsoleView consoles
        && consoles.getConsole() instanceof TextConsole console) {
      int length = console.getDocument().getLength();
      return console.getDocument().get(Math.max(0, length - 200), Math.min(length, 200));
    }
    return "";
  }

  private static void awaitUi(Callable<Boolean> condition) {
    Ui.eventually().atMost(LONG).pollInterval(Duration.ofMillis(5)).until(() -> Ui.get(condition));
  }

  private static double since(long nanos) {
    return (System.nanoTime() - nanos) / 1e6;
  }

  /** Each is timed from before the request, and the limit is when a bare watch hears of it. */
  private final class Changes {
    private final Figures inView = new Figures();
    private final Figures inBareWatch = new Figures();

    void measure(int round) {
      String name = "zz-the-newest-of-all-" + round;
      BlockingQueue<Long> created = new LinkedBlockingQueue<>();
      Watcher<MpiJob> bare =
          new Watcher<>() {
            @Override
            public void eventReceived(Action action, MpiJob job) {
              created.add(System.nanoTime());
            }

            @Override
            public void onClose(WatcherException cause) {}
          };
      try (Watch watch = idleJob(name).watch(bare)) {
        long asked = System.nanoTime();
        idleJob(name).create();
        awaitUi(() -> tree.getItem(0).getText().equals(name));
        inView.add(since(asked));
        Ui.eventually().until(() -> !created.isEmpty());
        inBareWatch.add((created.remove() - asked) / 1e6);
      }
      awaitUi(() -> tree.getItem(0).getText(1).equals("Suspended"));
      long asked = System.nanoTime();
      idleJob(name).delete();
      awaitUi(() -> !tree.getItem(0).getText().equals(name));
      inView.add(since(asked));
    }

    void print(String condition) {
      inView.print(
          "A change, in the view" + condition,
          "ms",
          inView.most() < 500 ? "longest under 500 ms" : "MISSES 500 ms");
      inBareWatch.print("A change, in a bare watch" + condition, "ms");
    }
  }
}
