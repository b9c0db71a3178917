package dev.anole.cli;

import static java.util.Objects.requireNonNullElse;

import dev.anole.client.Problem;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;

/** While this is open, Ctrl-C on a terminal asks whether to detach or to cancel. */
final class CtrlC implements AutoCloseable {
  private final Keyboard keyboard;
  private final LogPrinter printer;
  private final Console console;
  private final Runnable cancel;
  private final Object earlierHandler;
  private volatile @Nullable CompletableFuture<String> pending;

  CtrlC(Keyboard keyboard, LogPrinter printer, Console console, Runnable cancel) {
    this.keyboard = keyboard;
    this.printer = printer;
    this.console = console;
    this.cancel = cancel;
    earlierHandler = Signals.register("INT", this::pressed);
  }

  static boolean canAsk() {
    return Terminal.INPUT.isTerminal() && Terminal.ERRORS.isTerminal();
  }

  /** Each signal has a thread of its own. */
  private void pressed() {
    CompletableFuture<String> answer;
    synchronized (this) {
      CompletableFuture<String> asked = pending;
      if (asked != null && !asked.isDone()) {
        asked.complete("d");
        return;
      }
      answer = keyboard.ask();
      pending = answer;
    }
    String choice = ask(answer);
    if (choice.startsWith("d")) {
      System.exit(ExitCodes.INTERRUPTED);
    } else if (choice.equals("c") || choice.equals("cancel")) {
      try {
        cancel.run();
      } catch (Problem e) {
        console.note("the job was not cancelled: " + e.getMessage());
      }
    }
  }

  /** The log waits meanwhile, unless it is stuck in a pipe that nobody reads. */
  private String ask(CompletableFuture<String> answer) {
    boolean paused = printer.pause();
    try {
      console.clearStatus();
      console.setLineOpen(true);
      console
          .err()
          .printf("%nanole: (d)etach and leave the job running, or (c)ancel it? Enter goes on: ")
          .flush();
      String choice = requireNonNullElse(answer.join(), "d").strip().toLowerCase(Locale.ROOT);
      console.setLineOpen(false);
      return choice;
    } finally {
      if (paused) {
        printer.resume();
      }
    }
  }

  @Override
  public void close() {
    Signals.unregister("INT", earlierHandler);
  }
}
