package dev.anole.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The lines of a stream, gathered as they come. */
public final class Transcript {
  public static final Duration PATIENCE = Duration.ofMinutes(2);

  private static final int LINES_IN_A_FAILURE = 60;

  private final List<String> lines = new ArrayList<>();
  private boolean ended;

  public Transcript(InputStream stream) {
    Thread.ofPlatform().daemon().start(() -> gather(stream));
  }

  public synchronized List<String> lines() {
    return List.copyOf(lines);
  }

  public synchronized boolean hasEnded() {
    return ended;
  }

  public synchronized List<MatchResult> matches(String regex) {
    Pattern pattern = Pattern.compile(regex);
    return lines.stream().flatMap(line -> pattern.matcher(line).results()).toList();
  }

  /** Waits for at least this many matches, and returns them all. */
  public synchronized List<MatchResult> awaitMatches(String regex, int count) {
    waitUntil(count + " x " + regex, () -> matches(regex).size() >= count);
    return matches(regex);
  }

  public MatchResult awaitMatch(String regex) {
    return awaitMatches(regex, 1).getFirst();
  }

  public synchronized String awaitAll() {
    waitUntil("the end", () -> ended);
    return String.join("\n", lines);
  }

  @Override
  public synchronized String toString() {
    return String.join(
        "\n", lines.subList(Math.max(0, lines.size() - LINES_IN_A_FAILURE), lines.size()));
  }

  private synchronized void waitUntil(String what, BooleanSupplier condition) {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!condition.getAsBoolean()) {
      if (ended || Instant.now().isAfter(deadline)) {
        throw new AssertionError("waited in vain for " + what + "; the output ends:\n" + this);
      }
      try {
        wait(1000);
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private void gather(InputStream stream) {
    try (BufferedReader reader = new BufferedReader(new InputStreamReader(stream, UTF_8))) {
      reader.lines().forEach(this::add);
    } catch (IOException | UncheckedIOException e) {
      add("(the stream broke: " + e + ")");
    }
    synchronized (this) {
      ended = true;
      notifyAll();
    }
  }

  private synchronized void add(String line) {
    lines.add(line);
    notifyAll();
  }
}
