package dev.anole.cli;

import dev.anole.client.Progress;
import dev.anole.client.Sizes;
import java.io.PrintWriter;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/**
 * A mixin through which a command writes: results to standard output, and remarks to standard
 * error.
 */
@picocli.CommandLine.Command
final class Console implements Progress {
  private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** A status line that wraps could not be erased. */
  private static final int WIDEST_STATUS = 79;

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  private @Nullable String status;
  private boolean lineOpen;
  private long drawn = System.nanoTime();

  synchronized PrintWriter out() {
    clearStatus();
    return spec.commandLine().getOut();
  }

  synchronized PrintWriter err() {
    clearStatus();
    return spec.commandLine().getErr();
  }

  @Override
  public synchronized void note(String sentence) {
    if (lineOpen && Terminal.ERRORS.isTerminal()) {
      err().println();
    }
    lineOpen = false;
    err().println("anole: " + Terminal.printable(sentence));
  }

  @Override
  public synchronized void waiting(String what) {
    if (what.isEmpty()) {
      clearStatus();
    } else if (Terminal.ERRORS.canRedraw()) {
      showStatus(what);
    }
  }

  @Override
  public synchronized void moved(String what, long done, long total) {
    if (done >= total) {
      clearStatus();
    } else if (Terminal.ERRORS.canRedraw() && System.nanoTime() - drawn > REDRAW_NANOS) {
      showStatus(what + ": " + done * 100 / total + "% of " + Sizes.text(total));
    }
  }

  /** While the job's output ends in the middle of a line, a status line would erase that. */
  synchronized void setLineOpen(boolean open) {
    lineOpen = open;
  }

  synchronized void clearStatus() {
    if (status != null) {
      status = null;
      spec.commandLine().getErr().append(Terminal.ERRORS.eraseLine()).flush();
    }
  }

  private void showStatus(String text) {
    if (lineOpen || text.equals(status)) {
      return;
    }
    String line = Terminal.printable(text).replace('\n', ' ');
    spec.commandLine()
        .getErr()
        .append(Terminal.ERRORS.eraseLine())
        .append(line, 0, Math.min(line.length(), WIDEST_STATUS))
        .flush();
    status = text;
    drawn = System.nanoTime();
  }
}
