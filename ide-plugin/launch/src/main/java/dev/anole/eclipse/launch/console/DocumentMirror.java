package dev.anole.eclipse.launch.console;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;

/** Keeps a document like the filtered transcript, in steps that are short. For the UI thread. */
final class DocumentMirror {
  private static final int LINES_PER_STEP = 1000;
  private static final int CHARACTERS_PER_STEP = 100_000;

  private record Shown(long number, Line line) {}

  private final Transcript transcript;
  private final IDocument document;

  /** One for each line of the document. */
  private final List<Shown> shown = new ArrayList<>();

  private Set<String> labels = Set.of();

  /** The first line that is not yet shown in its final form. */
  private long next;

  DocumentMirror(Transcript transcript, IDocument document) {
    this.transcript = transcript;
    this.document = document;
  }

  Set<String> labels() {
    return labels;
  }

  /** Empties the document; the next steps fill it again. */
  void filter(Set<String> chosen) {
    labels = chosen;
    next = 0;
    shown.clear();
    document.set("");
  }

  /** Returns whether another step is needed. */
  boolean step() {
    Transcript.Slice slice = transcript.from(next, LINES_PER_STEP, CHARACTERS_PER_STEP);
    try {
      dropBefore(slice.oldest());
      append(slice);
    } catch (BadLocationException e) {
      filter(labels); // Somebody else has changed the document.
      return true;
    }
    return slice.more();
  }

  Optional<Line> line(int index) {
    return index < shown.size() ? Optional.of(shown.get(index).line) : Optional.empty();
  }

  private void dropBefore(long oldest) throws BadLocationException {
    int stale = 0;
    while (stale < shown.size() && shown.get(stale).number < oldest) {
      stale++;
    }
    if (stale > 0) {
      int length = document.getLineOffset(stale);
      shown.subList(0, stale).clear();
      document.replace(0, length, "");
    }
  }

  private void append(Transcript.Slice slice) throws BadLocationException {
    if (slice.lines().isEmpty()) {
      return;
    }
    if (!shown.isEmpty() && shown.getLast().number == slice.start()) {
      if (slice.lines().equals(List.of(shown.getLast().line))) {
        return;
      }
      shown.removeLast();
    }
    int offset = document.getLineOffset(shown.size());
    StringBuilder text = new StringBuilder();
    long number = slice.start();
    for (Line line : slice.lines()) {
      if (line.passes(labels)) {
        shown.add(new Shown(number, line));
        text.append(line.prefix()).append(line.text()).append('\n');
      }
      number++;
    }
    next = slice.lines().getLast().open() ? number - 1 : number;
    if (!text.isEmpty()) {
      document.replace(offset, document.getLength() - offset, text.toString());
    }
  }
}
