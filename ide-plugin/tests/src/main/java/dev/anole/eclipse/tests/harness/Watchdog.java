package dev.anole.eclipse.tests.harness;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.junit.platform.engine.TestTag;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Ends a workbench that hangs, and shows where its threads are. */
final class Watchdog implements TestExecutionListener {
  private static final Duration START_OR_END = Duration.ofMinutes(2);
  private static final Duration TEST = Duration.ofMinutes(5);
  private static final Duration BENCHMARK = Duration.ofMinutes(20);

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Thread.ofPlatform().daemon().factory());
  private Future<?> alarm;

  Watchdog() {
    allow("The workbench's start", START_OR_END);
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    allow(Report.name(test), test.getTags().contains(TestTag.create("bench")) ? BENCHMARK : TEST);
  }

  @Override
  public void testPlanExecutionFinished(TestPlan plan) {
    allow("The workbench's end", START_OR_END);
  }

  private synchronized void allow(String what, Duration limit) {
    if (alarm != null) {
      alarm.cancel(false);
    }
    alarm = timer.schedule(() -> giveUp(what, limit), limit.toSeconds(), TimeUnit.SECONDS);
  }

  private static void giveUp(String what, Duration limit) {
    System.out.printf("FAILED  %s took more than %d minutes%n", what, limit.toMinutes());
    Thread.getAllStackTraces()
        .forEach(
            (thread, frames) -> {
              System.out.println(thread.getName() + ": " + thread.getState());
              for (StackTraceElement frame : frames) {
                System.out.println("\tat " + frame);
              }
            });
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroy);
    Runtime.getRuntime().halt(1);
  }
}
