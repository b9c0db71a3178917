package dev.anole.crds.formats;

import dev.anole.crds.formats.Diagnostic.Severity;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers the diagnostics of one reading, each once, however many jobs share its cause. */
public final class Findings {
  private static final int MOST_PER_SEVERITY = 100;
  private static final int LONGEST_QUOTE = 80;

  private final Set<Diagnostic> found = new LinkedHashSet<>();
  private final Map<Severity, Integer> kept = new EnumMap<>(Severity.class);
  private final boolean filesMustExist;
  private int errors;

  public Findings(boolean filesMustExist) {
    this.filesMustExist = filesMustExist;
  }

  /** Ends the reading of a file, or of one job in it. */
  public static final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Diagnostic diagnostic;

    public Stop(Place place, String message) {
      this(place, message, null);
    }

    public Stop(Place place, String message, @Nullable String suggestion) {
      this(place, message, suggestion, null);
    }

    public Stop(Place place, String message, @Nullable String suggestion, @Nullable Remedy remedy) {
      super(message, null, false, false);
      diagnostic = new Diagnostic(Severity.ERROR, place, message, suggestion, remedy);
    }

    public Place place() {
      return diagnostic.place();
    }
  }

  /** A user's text for a message: in quotes, short, and with nothing that steers a terminal. */
  public static String quote(String text) {
    String start = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    return '"' + printable(start) + '"';
  }

  private static String printable(String text) {
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      shown.append(Character.isISOControl(letter) ? "\\x%02x".formatted((int) letter) : letter);
    }
    return shown.toString();
  }

  public void add(Severity severity, Place place, String message, @Nullable String suggestion) {
    add(severity, place, message, suggestion, null);
  }

  public void add(
      Severity severity,
      Place place,
      String message,
      @Nullable String suggestion,
      @Nullable Remedy remedy) {
    if (severity == Severity.ERROR) {
      errors++;
    }
    if (hasRoomFor(severity)
        && found.add(new Diagnostic(severity, place, printable(message), suggestion, remedy))) {
      kept.merge(severity, 1, Integer::sum);
    }
  }

  /** Once it has not, there is no point in looking for suggestions. */
  public boolean hasRoomFor(Severity severity) {
    return kept.getOrDefault(severity, 0) < MOST_PER_SEVERITY;
  }

  public void add(Stop stop) {
    Diagnostic error = stop.diagnostic;
    error(error.place(), error.message(), error.suggestion(), error.remedy());
  }

  public void error(Place place, String message) {
    error(place, message, null);
  }

  public void error(Place place, String message, @Nullable String suggestion) {
    add(Severity.ERROR, place, message, suggestion);
  }

  public void error(
      Place place, String message, @Nullable String suggestion, @Nullable Remedy remedy) {
    add(Severity.ERROR, place, message, suggestion, remedy);
  }

  public void warning(Place place, String message) {
    add(Severity.WARNING, place, message, null);
  }

  public void note(Place place, String message) {
    add(Severity.NOTE, place, message, null);
  }

  /** A file that is not on this machine: it may be by the time that the job is submitted. */
  public void absent(Place place, String message, @Nullable String suggestion) {
    add(filesMustExist ? Severity.ERROR : Severity.WARNING, place, message, suggestion);
  }

  /** Grows with every error, also one that is not kept. */
  public int errorCount() {
    return errors;
  }

  /** Throws a {@link Stop} if there has been an error. */
  public void stopAtFirstError() {
    for (Diagnostic each : found) {
      if (each.severity() == Severity.ERROR) {
        throw new Stop(each.place(), each.message());
      }
    }
  }

  List<Diagnostic> inFileOrder() {
    return found.stream()
        .sorted(
            Comparator.comparing((Diagnostic each) -> each.place().file())
                .thenComparingInt(each -> each.place().line())
                .thenComparingInt(each -> each.place().column()))
        .toList();
  }
}
