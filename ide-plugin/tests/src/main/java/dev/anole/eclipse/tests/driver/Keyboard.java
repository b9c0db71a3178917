package dev.anole.eclipse.tests.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.Command;
import java.util.ArrayList;
import java.util.List;

/** Real key presses, through the X server, for whatever has the focus. */
public final class Keyboard {
  private Keyboard() {}

  public static void type(String text) {
    String[] lines = text.split("\n", -1);
    for (int i = 0; i < lines.length; i++) {
      if (i > 0) {
        press("Return");
      }
      xdotool("type", List.of(lines[i]));
    }
  }

  /** X's names, as in {@code press("ctrl+space", "Down", "Return")}. */
  public static void press(String... keys) {
    xdotool("key", List.of(keys));
  }

  static void xdotool(String action, List<String> arguments) {
    List<String> command = new ArrayList<>(List.of("xdotool", action, "--"));
    command.addAll(arguments);
    Command.Result result = Command.run(new ProcessBuilder(command));
    assertThat(result.code()).as(result.output()).isZero();
    // SWT takes the waiting input before it runs this.
    Ui.run(() -> {});
  }
}
