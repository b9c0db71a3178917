package dev.anole.eclipse.tests.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.client.Progress;
import dev.anole.client.connection.Cluster;
import dev.anole.client.job.Jobs;
import dev.anole.client.log.JobLog;
import dev.anole.client.log.Position;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Transcript;
import dev.anole.eclipse.core.Settings;
import dev.anole.eclipse.launch.console.JobConsole;
import dev.anole.eclipse.launch.links.JobSources;
import dev.anole.eclipse.launch.links.SourceOpener;
import dev.anole.eclipse.tests.driver.StallProbe;
import dev.anole.eclipse.tests.driver.Ui;
import dev.anole.protocol.door.LogEntry;
import dev.anole.protocol.door.RankName;
import dev.anole.protocol.link.Bytes;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import org.eclipse.core.resources.IProject;
import org.eclipse.debug.core.ILaunch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Feeds a console that is in sight faster than any job can, and times the UI thread's answers. */
@Tag("bench")
@SuppressWarnings("try") // The probes only have to be open meanwhile.
class ConsoleFloodBenchmark {

  private final JobConsole console =
      new JobConsole("flood", "nowhere", new SourceOpener(() -> JobSources.UNKNOWN));

  @BeforeEach
  void show() {
    console.show();
    console.say("ready");
    Runs.view(console).awaitText("ready");
  }

  @AfterEach
  void remove() {
    console.remove();
  }

  @Test
  void manyLines() throws Exception {
    IntFunction<String> line = i -> "solver.c:" + i + ": step " + i + ", residual 1.234e-05\n";
    measure("100,000 lines", () -> write(100_000, line));
    measure("1,000,000 lines", () -> write(1_000_000, line));
    measure("10,000,000 lines", () -> write(10_000_000, line));
    measure(
        "filtering a full console",
        () -> {
          console.showRanks(Set.of("1", "2", "3"));
          Ui.run(() -> {});
        });
  }

  @Test
  void longLines() throws Exception {
    measure(
        "20,000 lines of 5,000 characters", () -> write(20_000, i -> "abcd ".repeat(1000) + "\n"));
    measure(
        "one line of 10 MB",
        () -> {
          for (int i = 0; i < 10; i++) {
            write(JobLog.UNKNOWN_AUTHOR, "x".repeat(1 << 20));
          }
        });
  }

  /** The job times its own printing, for a reader that does nothing and then for a console. */
  @Test
  void aJobOnTheCluster(IProject project, Namespace namespace) throws Exception {
    String spec =
        Runs.shell(
            1,
            "sleep 5; t=$(date +%s%3N); seq -f \"step %.0f, residual 1.234e-05\" 1000000;"
                + " echo printed in $(($(date +%s%3N) - t)) ms");
    namespace.submit("plain", spec);
    try (Cluster cluster = Cluster.connect(Settings.target())) {
      Jobs jobs = new Jobs(cluster);
      AtomicReference<LogEntry> last = new AtomicReference<>();
      new JobLog(jobs, jobs.get("plain"), Position.START, Progress.NONE)
          .follow((entry, after) -> last.set(entry));
      System.out.println(
          "BENCH 1,000,000 lines read and discarded: " + lastTime(last.get().text().text()));
    }
    ILaunch launch = Runs.launch(Runs.manifest(project, "read", spec), false);
    JobConsole real = Runs.console("read");
    Runs.view(real);
    try (StallProbe probe = new StallProbe("a job's 1,000,000 lines")) {
      Ui.eventually().atMost(Transcript.PATIENCE).until(launch::isTerminated);
    }
    Runs.awaitText(real, "printed in");
    System.out.println("BENCH 1,000,000 lines into a console: " + lastTime(Runs.text(real)));
    assertThat(Runs.text(real)).contains("[0] step 1000000,");
    real.remove();
  }

  private static String lastTime(String log) {
    return log.replaceFirst("(?s).*(printed in \\d+ ms).*", "$1");
  }

  private void write(int count, IntFunction<String> line) {
    for (int i = 0; i < count; i++) {
      write(new RankName(0, i % 4, i % 4), line.apply(i));
    }
  }

  private void write(RankName author, String text) {
    console.write(
        new LogEntry(LogEntry.Cursor.START, 0, author, author.rank() == 1, Bytes.of(text)));
  }

  private void measure(String what, Runnable flood) throws Exception {
    try (StallProbe probe = new StallProbe(what + ", fed directly")) {
      flood.run();
      console.say(what);
      Ui.until("the console has it all", () -> endsWith(what + "\n"));
    }
    StallProbe.printHeap();
  }

  private boolean endsWith(String text) throws Exception {
    int start = console.getDocument().getLength() - text.length();
    return start >= 0 && console.getDocument().get(start, text.length()).equals(text);
  }
}
