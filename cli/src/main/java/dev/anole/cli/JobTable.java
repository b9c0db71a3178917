package dev.anole.cli;

import dev.anole.cli.Terminal.Colour;
import dev.anole.client.job.JobState;
import dev.anole.crds.JobPhase;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Jobs for people, one in a row. */
final class JobTable {
  private static final int LONGEST_MESSAGE = 80;

  private JobTable() {}

  static Table of(List<MpiJob> jobs, Instant now) {
    Table table =
        new Table("NAME", "PHASE", "WORKERS", "REPLACED", "RESTARTS", "EXIT", "AGE", "MESSAGE");
    for (MpiJob job : jobs) {
      JobState state = new JobState(job);
      MpiJobStatus status = job.getStatus();
      String message = state.message();
      table.row(
          state.name(),
          phase(state.phase()),
          job.getSpec() == null ? null : job.getSpec().workers(),
          status == null ? 0 : status.replacements(),
          status == null ? 0 : status.restarts(),
          state.exitCode().orElse(null),
          span(Duration.between(Instant.parse(job.getMetadata().getCreationTimestamp()), now)),
          message.length() > LONGEST_MESSAGE
              ? message.substring(0, LONGEST_MESSAGE - 3) + "..."
              : message);
    }
    return table;
  }

  static Table.Cell phase(JobPhase phase) {
    Colour colour =
        switch (phase) {
          case RUNNING, SUCCEEDED -> Colour.GOOD;
          case FAILED -> Colour.BAD;
          case RECOVERING -> Colour.WARNING;
          case QUEUED, STARTING, SUSPENDED -> Colour.PLAIN;
        };
    return new Table.Cell(colour, phase.text());
  }

  /** In its two largest units, such as "3m20s". */
  static String span(Duration time) {
    if (time.toDays() > 0) {
      return time.toDays() + "d" + time.toHoursPart() + "h";
    } else if (time.toHours() > 0) {
      return time.toHours() + "h" + time.toMinutesPart() + "m";
    }
    return time.toMinutes() > 0
        ? time.toMinutes() + "m" + time.toSecondsPart() + "s"
        : Math.max(0, time.toSeconds()) + "s";
  }
}
