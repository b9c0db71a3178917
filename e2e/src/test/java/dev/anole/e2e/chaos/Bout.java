package dev.anole.e2e.chaos;

import static java.util.stream.Collectors.joining;

import dev.anole.e2e.support.Evidence;
import dev.anole.e2e.support.Faults;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Pause;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** Plays one schedule in a namespace of its own. */
final class Bout implements AutoCloseable {
  private static final Duration WAIT_FOR_RECOVERY = Schedule.LEASE.multipliedBy(2);

  private final Schedule schedule;
  private final Score score;
  private final Namespace namespace = new Namespace("privileged");
  private final Faults faults = new Faults();
  private final LauncherLogs logs = new LauncherLogs(namespace);
  private final List<String> diary = new CopyOnWriteArrayList<>();
  private final List<Subject> subjects = new ArrayList<>();

  Bout(Schedule schedule, Score score) {
    this.schedule = schedule;
    this.score = score;
  }

  /** Stops at the first round with violations, and returns them. */
  List<String> play() {
    for (Schedule.Job job : schedule.jobs()) {
      note(job.toString());
      subjects.add(new Subject(job, namespace));
    }
    List<String> violations = checkAll();
    for (Schedule.Round round : schedule.rounds()) {
      if (violations.isEmpty()) {
        strikeAll(round);
        faults.close();
        violations = checkAll();
      }
    }
    score.restartedBecause(logs.reasonsForRestarts("spawn"));
    return violations;
  }

  Path saveEvidence() {
    Path folder = Evidence.save(namespace, "chaos-" + schedule.seed());
    Evidence.write(
        folder, "faults.txt", () -> diary.stream().sorted().collect(joining("\n", "", "\n")));
    logs.saveIn(folder);
    subjects.forEach(
        subject -> Evidence.write(folder, subject.job.name() + ".txt", subject.tally::describe));
    return folder;
  }

  @Override
  public void close() {
    try (namespace;
        faults) {
      logs.close();
    }
  }

  private void strikeAll(Schedule.Round round) {
    note("a round begins");
    List<Runnable> tasks = new ArrayList<>();
    round.blows().forEach(blow -> tasks.add(() -> strike(blow)));
    round
        .finish()
        .ifPresent(
            delay ->
                tasks.add(
                    () -> {
                      Pause.of(delay);
                      note("all are told to finish");
                      subjects.forEach(Subject::tellToFinish);
                    }));
    together(tasks);
  }

  private void strike(Schedule.Blow blow) {
    Pause.of(blow.delay());
    List<Subject> aimedAt =
        blow.job().isPresent() ? List.of(subjects.get(blow.job().getAsInt())) : subjects;
    boolean recovering =
        anyRecovers(aimedAt, blow.awaitsRecovery() ? WAIT_FOR_RECOVERY : Duration.ZERO);
    Instant start = Instant.now();
    new Striker(namespace, faults, subjects)
        .strike(blow)
        .ifPresent(
            victim -> {
              score.hit(blow.kind(), recovering);
              diary.add(
                  "%s %s: %s, over at %s"
                      .formatted(start, blow.kind().label(), victim, Instant.now()));
            });
  }

  private static boolean anyRecovers(List<Subject> jobs, Duration within) {
    Instant deadline = Instant.now().plus(within);
    while (jobs.stream().noneMatch(subject -> subject.phase().equals("Recovering"))) {
      if (!Instant.now().isBefore(deadline)) {
        return false;
      }
      Pause.of(Duration.ofMillis(50));
    }
    return true;
  }

  private List<String> checkAll() {
    List<String> violations = new CopyOnWriteArrayList<>();
    together(
        subjects.stream()
            .<Runnable>map(
                subject ->
                    () -> {
                      try {
                        subject.check(score);
                        note(subject.job.name() + " is well");
                      } catch (AssertionError violation) {
                        note(violation.getMessage());
                        violations.add(violation.getMessage());
                      }
                    })
            .toList());
    return violations;
  }

  private void note(String text) {
    diary.add(Instant.now() + " " + text);
  }

  /** Returns when all have ended, even if one has failed. */
  private static void together(List<Runnable> tasks) {
    CompletableFuture.allOf(
            tasks.stream()
                .map(task -> CompletableFuture.runAsync(task, Thread::startVirtualThread))
                .toArray(CompletableFuture<?>[]::new))
        .join();
  }
}
