package dev.anole.eclipse.monitor;

import static java.util.stream.Collectors.joining;

import dev.anole.client.connection.Target;
import dev.anole.eclipse.core.JobHandle;
import java.util.List;

/** How messages name places and jobs. */
final class Names {
  private static final int MOST_NAMED = 5;

  private Names() {}

  static String place(Target target) {
    return "the namespace "
        + target.namespace()
        + (target.context() == null ? "" : " on " + target.context());
  }

  static String jobs(List<JobHandle> jobs) {
    String named = jobs.stream().limit(MOST_NAMED).map(JobHandle::name).collect(joining(", "));
    return jobs.size() > MOST_NAMED
        ? named + " and " + (jobs.size() - MOST_NAMED) + " more"
        : named;
  }
}
