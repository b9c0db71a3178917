package dev.anole.protocol.files;

import dev.anole.protocol.link.Conduit;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The first thing that goes wrong at a transfer's receiving end. The rest is then read and dropped,
 * since a sender listens only when it has finished, and must hear the cause.
 */
public final class Trouble {
  interface Work {
    void run() throws IOException;
  }

  private @Nullable String first;

  Trouble() {}

  /** The JDK leaves the cause out of the message of these two. */
  public static String describe(Exception problem) {
    return switch (problem) {
      case AccessDeniedException denied -> denied.getFile() + ": permission denied";
      case NoSuchFileException absent -> absent.getFile() + ": no such file";
      default ->
          Objects.requireNonNullElse(problem.getMessage(), problem.getClass().getSimpleName());
    };
  }

  void attempt(Work work) {
    if (first == null) {
      try {
        work.run();
      } catch (IOException | IllegalArgumentException e) {
        first = describe(e);
      }
    }
  }

  void report(Conduit<Transfer.Word, Transfer.Word> sender) throws IOException {
    if (first != null) {
      sender.send(new Transfer.Word.Refuse(first));
      throw new Transfer.Refusal(first);
    }
  }
}
