package dev.anole.eclipse.launch.console;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What a console says about its job, beside the log. Any thread may call it. */
public final class ConsoleStatus {
  /** Of these, only the first that has a sentence is shown. */
  public enum Topic {
    CLUSTER,
    LOG,
    FETCH,
    WAIT
  }

  private final Runnable changed;
  private final Map<Topic, String> notices = new EnumMap<>(Topic.class);
  private String state = "Starting";
  private boolean ended;
  private boolean logEnded;

  ConsoleStatus(Runnable changed) {
    this.changed = changed;
  }

  /** An empty sentence takes back the last. */
  public synchronized void notice(Topic topic, String sentence) {
    if (!sentence.equals(notices.getOrDefault(topic, ""))) {
      notices.put(topic, sentence);
      changed.run();
    }
  }

  /** Has no effect after the end, since another observer may have seen that sooner. */
  public synchronized void become(String newState) {
    if (!ended && !state.equals(newState)) {
      state = newState;
      changed.run();
    }
  }

  public synchronized void end(String lastState) {
    become(lastState);
    ended = true;
    notices.remove(Topic.CLUSTER);
    changed.run();
  }

  public void end(int exitCode, boolean cancelled) {
    end(exitCode == 0 ? "Succeeded" : cancelled ? "Cancelled" : "Failed, exit code " + exitCode);
  }

  public synchronized boolean hasEnded() {
    return ended;
  }

  synchronized void endLog() {
    logEnded = true;
    notices.remove(Topic.LOG);
    changed.run();
  }

  synchronized boolean hasLogEnded() {
    return logEnded;
  }

  synchronized String state() {
    return state;
  }

  /** Empty if the log speaks for itself. */
  synchronized String text(boolean hasOutput, long dropped, Set<String> ranks) {
    List<String> sentences = new ArrayList<>();
    if (!hasOutput && (!logEnded || state.equals("Succeeded"))) {
      sentences.add(
          logEnded ? "The job printed nothing." : ended ? "Reading the log." : "No output yet.");
    }
    notices.entrySet().stream()
        .filter(notice -> !notice.getValue().isEmpty() && !(ended && notice.getKey() == Topic.WAIT))
        .findFirst()
        .ifPresent(notice -> sentences.add(notice.getValue()));
    if (!ranks.isEmpty()) {
      sentences.add("Showing only ranks: " + RankChoice.text(ranks) + ".");
    }
    if (dropped > 0) {
      sentences.add(
          String.format(Locale.ROOT, "Earlier lines dropped from this console: %,d.", dropped));
    }
    return String.join("  ", sentences);
  }
}
