package dev.anole.eclipse.tests.harness;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.core.runtime.ILogListener;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Platform;

/** The errors in Eclipse's log that concern the plug-in. A test that leaves one fails. */
public final class ErrorLog implements ILogListener, AutoCloseable {
  private final List<String> errors = new CopyOnWriteArrayList<>();
  private final List<String> expected = new ArrayList<>();

  ErrorLog() {
    Platform.addLogListener(this);
  }

  /** Excuses the errors that contain this text. */
  public void allow(String text) {
    expected.add(text);
  }

  public List<String> errors() {
    return List.copyOf(errors);
  }

  @Override
  public void logging(IStatus status, String plugin) {
    StringWriter text = new StringWriter();
    describe(status, new PrintWriter(text));
    if (status.matches(IStatus.ERROR)
        && text.toString().matches("(?s).*dev\\.anole\\.(?!eclipse\\.tests).*")) {
      errors.add(text.toString());
    }
  }

  private static void describe(IStatus status, PrintWriter text) {
    text.println(status.getPlugin() + ": " + status.getMessage());
    if (status.getException() != null) {
      status.getException().printStackTrace(text);
    }
    for (IStatus child : status.getChildren()) {
      describe(child, text);
    }
  }

  @Override
  public void close() {
    Platform.removeLogListener(this);
    errors.removeIf(error -> expected.stream().anyMatch(error::contains));
    if (!errors.isEmpty()) {
      throw new AssertionError("Eclipse's log has errors:\n" + String.join("\n", errors));
    }
  }
}
