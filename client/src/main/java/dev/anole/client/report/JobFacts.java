package dev.anole.client.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.anole.client.job.JobState;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobSpec;
import dev.anole.crds.MpiJobStatus;
import dev.anole.crds.RecoveryPolicy;
import dev.anole.crds.WorkerTemplate;
import dev.anole.crds.formats.Shell;
import dev.anole.protocol.plan.Words;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A job in a few terms and values, for people. Its spec must have been decoded. */
public record JobFacts(MpiJob job, Chart chart, ZoneId zone) {
  static final DateTimeFormatter DATES =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss z", Locale.ROOT);

  public record Fact(String term, String value) {}

  /** How it has fared. */
  public List<Fact> figures() {
    List<Fact> figures = new ArrayList<>();
    MpiJobStatus status = job.getStatus();
    if (status != null) {
      figures.add(fact(status.ended() ? "Duration" : "So far", Axis.text(chart.length())));
      new JobState(job).exitCode().ifPresent(code -> figures.add(fact("Exit code", code)));
      figures.add(fact("Workers lost", status.history().lostWorkers()));
      figures.add(fact("Ranks lost", status.lostRanks()));
      figures.add(fact("Replacements", status.replacements()));
      figures.add(fact("Restarts", status.restarts()));
    }
    return figures;
  }

  /** What it is. */
  public List<Fact> facts() {
    MpiJobSpec spec = job.getSpec();
    var ranks = WorkerTemplate.of(spec).getSpec().getContainers().getFirst();
    int slots = requireNonNullElse(spec.slotsPerWorker(), 1);
    List<Fact> facts = new ArrayList<>();
    facts.add(
        fact(
            "Program",
            spec.script() != null
                ? "a job script"
                : ranks.getCommand().stream().map(Shell::quote).collect(joining(" "))));
    facts.add(fact("Image", String.valueOf(ranks.getImage())));
    facts.add(
        fact(
            "Size",
            Words.count(requireNonNullElse(spec.ranks(), spec.workers() * slots), "rank")
                + " on "
                + Words.count(spec.workers(), "worker")));
    facts.add(
        fact(
            "Recovery",
            switch (requireNonNullElse(spec.recovery(), RecoveryPolicy.RESTART)) {
              case SPAWN -> "Spawn: the survivors replace lost ranks";
              case RESTART -> "Restart: all ranks start again after a loss";
              case NONE -> "None: a loss ends the job";
            }));
    MpiJobStatus status = job.getStatus();
    if (status != null) {
      facts.add(fact("Started", DATES.withZone(zone).format(chart.start())));
      Optional.ofNullable(status.history().firstFailure())
          .ifPresent(failure -> facts.add(fact("First failure", failure)));
    }
    return facts;
  }

  private static Fact fact(String term, Object value) {
    return new Fact(term, value.toString());
  }
}
