package dev.anole.eclipse.tests.harness;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/** Prints a line for each test, and a summary. */
final class Report implements TestExecutionListener {
  private static final String FRAME_OF_THE_FRAMEWORK =
      "\\s+at (org\\.junit|org\\.awaitility|java\\.base/(java\\.util|java\\.lang\\.reflect|jdk)).*";

  private final List<String> failed = new ArrayList<>();
  private int passed;
  private int skipped;
  private long started;

  @Override
  public void executionStarted(TestIdentifier test) {
    started = System.nanoTime();
  }

  @Override
  public void executionSkipped(TestIdentifier test, String reason) {
    skipped++;
    System.out.println("SKIPPED " + name(test) + ": " + reason);
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    switch (result.getStatus()) {
      case ABORTED -> executionSkipped(test, result.getThrowable().orElseThrow().getMessage());
      case FAILED -> {
        failed.add(name(test));
        System.out.println("FAILED  " + name(test));
        StringWriter trace = new StringWriter();
        result.getThrowable().orElseThrow().printStackTrace(new PrintWriter(trace));
        trace
            .toString()
            .lines()
            .filter(line -> !line.matches(FRAME_OF_THE_FRAMEWORK))
            .forEach(System.out::println);
      }
      case SUCCESSFUL -> {
        if (test.isTest()) {
          passed++;
          System.out.printf(
              "passed  %s (%.1f s)%n", name(test), (System.nanoTime() - started) / 1e9);
        }
      }
    }
  }

  /** Whether the run is a success. */
  boolean conclude(boolean mustHaveRun) {
    System.out.printf(
        "Workbench: %d passed, %d failed, %d skipped%n", passed, failed.size(), skipped);
    failed.forEach(name -> System.out.println("  " + name));
    boolean missed = mustHaveRun && passed + skipped + failed.size() == 0;
    if (missed) {
      System.out.println("No test has that name and one of those tags.");
    }
    return failed.isEmpty() && !missed;
  }

  static String name(TestIdentifier test) {
    if (!(test.getSource().orElse(null) instanceof MethodSource method)) {
      return test.getDisplayName();
    }
    String name = method.getJavaClass().getSimpleName() + "#" + method.getMethodName();
    return test.getDisplayName().startsWith(method.getMethodName())
        ? name
        : name + " " + test.getDisplayName();
  }
}
