package dev.anole.eclipse.tests.driver;

import static java.util.stream.Collectors.joining;

import dev.anole.e2e.support.Figures;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.PlatformUI;

/** Measures how long the UI thread keeps a caller waiting, many times a second. */
public final class StallProbe implements AutoCloseable {
  private static final Duration BETWEEN = Duration.ofMillis(2);
  private static final Duration WORTH_A_LOOK = Duration.ofMillis(70);

  private final Display display = PlatformUI.getWorkbench().getDisplay();
  private final String during;
  private final Figures waits = new Figures();
  private final Thread thread = Thread.ofPlatform().unstarted(this::run);
  private volatile boolean closed;

  public StallProbe(String during) {
    this.during = during;
    thread.start();
  }

  public static void printHeap() {
    System.gc();
    Figures heap = new Figures();
    heap.add((Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) / 1048576.0);
    heap.print("The workbench's heap afterwards", "MiB");
  }

  private void run() {
    try {
      for (; !closed; Thread.sleep(BETWEEN)) {
        CountDownLatch served = new CountDownLatch(1);
        long asked = System.nanoTime();
        display.asyncExec(served::countDown);
        if (!served.await(WORTH_A_LOOK.toMillis(), TimeUnit.MILLISECONDS)) {
          String where =
              Stream.of(display.getThread().getStackTrace())
                  .limit(25)
                  .map(frame -> "\n  " + frame)
                  .collect(joining());
          served.await();
          System.err.println(
              "The UI thread took "
                  + (System.nanoTime() - asked) / 1_000_000
                  + " ms during "
                  + during
                  + where);
        }
        waits.add((System.nanoTime() - asked) / 1e6);
      }
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() throws InterruptedException {
    closed = true;
    thread.join();
    waits.print(
        "UI wait: " + during, "ms", waits.most() < 100 ? "longest under 100 ms" : "MISSES 100 ms");
  }
}
