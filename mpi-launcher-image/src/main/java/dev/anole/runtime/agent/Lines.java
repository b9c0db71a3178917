package dev.anole.runtime.agent;

import dev.anole.runtime.model.RankId;
import dev.anole.runtime.os.ChildOutput;
import java.util.function.BooleanSupplier;

/** Passes on what one process prints, in whole lines. */
final class Lines implements ChildOutput.Sink {
  private final LineBuffer out = new LineBuffer();
  private final LineBuffer err = new LineBuffer();
  private final RankId author;
  private final OutputWindow window;
  private final BooleanSupplier prompts;

  Lines(RankId author, OutputWindow window, BooleanSupplier prompts) {
    this.author = author;
    this.window = window;
    this.prompts = prompts;
  }

  @Override
  public void accept(boolean stderr, byte[] bytes) throws InterruptedException {
    window.send(author, stderr, (stderr ? err : out).add(bytes));
  }

  @Override
  public boolean awaitsPause() {
    return out.holdsText() || err.holdsText();
  }

  @Override
  public void paused() throws InterruptedException {
    if (prompts.getAsBoolean()) {
      flush();
    }
  }

  void flush() throws InterruptedException {
    window.send(author, false, out.flush());
    window.send(author, true, err.flush());
  }
}
