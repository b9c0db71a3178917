package dev.anole.eclipse.tests.driver;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ConditionTimeoutException;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PlatformUI;

/** The way from a test's thread to the UI's. */
public final class Ui {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  /** Something to do on the UI thread. */
  public interface Step {
    void run() throws Exception;
  }

  private Ui() {}

  public static <T> T get(Callable<T> question) {
    AtomicReference<T> answer = new AtomicReference<>();
    run(() -> answer.set(question.call()));
    return answer.get();
  }

  public static void run(Step step) {
    AtomicReference<Throwable> failure = new AtomicReference<>();
    display().syncExec(() -> attempt(step, failure));
    rethrow(failure.get());
  }

  /** For what may open a dialog: returns when the step is done, or waits for the user. */
  public static void later(Step step) {
    AtomicReference<Throwable> failure = new AtomicReference<>();
    Display display = display();
    display.asyncExec(() -> attempt(step, failure));
    if (!display.isDisposed()) {
      display.syncExec(() -> {});
    }
    rethrow(failure.get());
  }

  /** Its conditions run on the test's thread. */
  public static ConditionFactory eventually() {
    return Awaitility.await()
        .atMost(PATIENCE)
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(25));
  }

  /** Waits until a condition holds on the UI thread. */
  public static void until(String what, Callable<Boolean> condition) {
    eventually().alias(what).until(() -> get(condition));
  }

  /** Waits until a search on the UI thread finds something. */
  static <T> T find(Callable<Optional<T>> search, Supplier<String> complaint) {
    try {
      return eventually().until(() -> get(search), Optional::isPresent).orElseThrow();
    } catch (ConditionTimeoutException e) {
      throw new AssertionError(get(complaint::get), e);
    }
  }

  public static IWorkbenchWindow window() {
    return PlatformUI.getWorkbench().getWorkbenchWindows()[0];
  }

  public static IWorkbenchPage page() {
    return window().getActivePage();
  }

  /** The visible shells other than the window, oldest first. For the UI thread. */
  public static List<Shell> dialogs() {
    return Arrays.stream(display().getShells())
        .filter(shell -> shell.isVisible() && !shell.equals(window().getShell()))
        .filter(shell -> !shell.getText().equals("PartRenderingEngine's limbo"))
        .toList();
  }

  public static void closeDialogs() {
    eventually()
        .alias("the dialogs close")
        .until(
            () -> {
              later(() -> dialogs().reversed().stream().findFirst().ifPresent(Shell::close));
              return get(() -> dialogs().isEmpty());
            });
  }

  static Display display() {
    return PlatformUI.getWorkbench().getDisplay();
  }

  private static void attempt(Step step, AtomicReference<Throwable> failure) {
    try {
      step.run();
    } catch (Exception | Error e) {
      failure.set(e);
    }
  }

  private static void rethrow(Throwable failure) {
    if (failure instanceof AssertionError assertion) {
      throw assertion;
    }
    if (failure != null) {
      throw new IllegalStateException("on the UI thread: " + failure, failure);
    }
  }
}
