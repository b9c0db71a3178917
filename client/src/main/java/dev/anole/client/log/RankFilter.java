package dev.anole.client.log;

import dev.anole.client.Problem;
import dev.anole.protocol.door.LogEntry;
import dev.anole.protocol.door.RankName;
import java.util.Collection;
import java.util.Set;
import java.util.regex.Pattern;

/** Lets through what some ranks have written, and every mark of a gap. */
public final class RankFilter implements JobLog.Sink {
  private static final Pattern LABEL =
      Pattern.compile("(0|[1-9]\\d*)([.](0|[1-9]\\d*))?|script|anole");

  private final Set<String> labels;
  private final JobLog.Sink next;
  private boolean warned;

  /** The labels are those of {@link RankName#label}. */
  public RankFilter(Collection<String> labels, JobLog.Sink next) {
    this.labels = Set.copyOf(labels.stream().map(RankFilter::checked).toList());
    this.next = next;
  }

  public static String checked(String label) {
    if (!LABEL.matcher(label).matches()) {
      throw Problem.badInput(
          "a rank is a number such as 3, or 2.0 for rank 0 of spawn 2, or script, or anole; not \""
              + label
              + "\"");
    }
    return label;
  }

  @Override
  public void accept(LogEntry entry, Position after) {
    RankName author = entry.author();
    if (author.equals(JobLog.UNKNOWN_AUTHOR)) {
      if (!warned) {
        next.accept(
            LogEntry.gap(
                entry.at(),
                entry.line(),
                "some lines are left out, since their ranks are no longer known; a job with output keeps them"),
            after);
      }
      warned = true;
    } else if (entry.isGap() || selects(labels, author)) {
      next.accept(entry, after);
    }
  }

  /** A replacement answers both to its own label and to that of the rank that it stands for. */
  public static boolean selects(Set<String> labels, RankName author) {
    return !author.equals(JobLog.UNKNOWN_AUTHOR)
        && (labels.contains(author.label())
            || labels.contains(author.spawn() + "." + author.rank()));
  }
}
