package dev.anole.eclipse.launch.console;

import dev.anole.client.log.JobLog;
import dev.anole.client.log.RankFilter;
import dev.anole.protocol.door.RankName;
import java.util.Set;

/**
 * One line of a console, ready to be shown.
 *
 * @param open whether its end has yet to come, so that it may be replaced
 */
record Line(RankName author, Kind kind, String text, boolean open) {
  enum Kind {
    OUTPUT,
    ERROR,
    ANOLE,
    /** Said by the plug-in, or the mark of a gap. */
    NOTE,
    TYPED
  }

  boolean hasRank() {
    return (kind == Kind.OUTPUT || kind == Kind.ERROR) && !author.equals(JobLog.UNKNOWN_AUTHOR);
  }

  String prefix() {
    return hasRank() ? "[" + author.label() + "] " : kind == Kind.TYPED ? "> " : "";
  }

  /** No labels stand for all. */
  boolean passes(Set<String> labels) {
    return labels.isEmpty()
        || kind == Kind.NOTE
        || kind == Kind.TYPED
        || RankFilter.selects(labels, author);
  }
}
