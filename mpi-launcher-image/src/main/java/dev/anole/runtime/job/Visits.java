package dev.anole.runtime.job;

import dev.anole.protocol.door.FromDoor;
import dev.anole.protocol.door.Input;
import dev.anole.protocol.door.Layout;
import dev.anole.protocol.door.RankName;
import dev.anole.protocol.door.ToDoor;
import dev.anole.protocol.plan.Recovery;
import dev.anole.protocol.plan.Workflow;
import dev.anole.runtime.message.Progress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Answers what visitors at the launcher's door ask about the job, or of it. */
final class Visits {
  private final Context job;
  private final Attempts attempts;
  private final Course course;
  private final Membership membership;
  private final Feed feed;

  Visits(Context job, Attempts attempts, Course course, Membership membership, Feed feed) {
    this.job = job;
    this.attempts = attempts;
    this.course = course;
    this.membership = membership;
    this.feed = feed;
  }

  void serve(ToDoor request, Consumer<FromDoor> visitor) {
    Workflow workflow = job.plan().workflow();
    switch (request) {
      case ToDoor.ShowWorkers() -> visitor.accept(new FromDoor.Workers(layout()));
      case ToDoor.ShowStacks() ->
          attempts
              .current()
              .ifPresentOrElse(
                  attempt ->
                      job.inquiries()
                          .stacks(
                              attempt.step(),
                              stacks -> visitor.accept(new FromDoor.Stacks(stacks))),
                  () ->
                      visitor.accept(
                          new FromDoor.Refused(
                              "no rank is running; the job is " + course.activity())));
      case ToDoor.Replace(String name) -> visitor.accept(answer(replace(name)));
      case ToDoor.Feed(Input input) when workflow.attended() ->
          feed.offer(input, () -> visitor.accept(new FromDoor.Done()));
      case ToDoor.Feed _ ->
          visitor.accept(new FromDoor.Refused("the job was not started with stdin: true"));
      case ToDoor.Collect() when workflow.outputs().isPresent() ->
          job.inquiries().saveOutput(problem -> visitor.accept(answer(problem)));
      case ToDoor.Collect() -> visitor.accept(new FromDoor.Done());
      default -> visitor.accept(new FromDoor.Refused("this is the job's launcher, not its store"));
    }
  }

  private static FromDoor answer(Optional<String> problem) {
    return problem.<FromDoor>map(FromDoor.Refused::new).orElseGet(FromDoor.Done::new);
  }

  /** Returns why not, if it cannot be done. */
  private Optional<String> replace(String name) {
    Worker worker =
        job.roster().all().stream().filter(any -> any.name.equals(name)).findFirst().orElse(null);
    if (worker == null) {
      return Optional.of("the job has no worker " + name);
    } else if (worker.standing != Worker.Standing.JOINED) {
      return Optional.of(name + " is " + stateOf(worker));
    } else if (job.plan().recovery() == Recovery.NONE && !worker.spare) {
      return Optional.of("the job has recovery: None, so losing " + name + " would fail it");
    } else if (job.journal().progress().stage() == Progress.Stage.CLOSING) {
      return Optional.of("the program has ended");
    }
    worker.blameless = true;
    worker.distrusted = true;
    worker.lossCause = Optional.of("it was replaced on request");
    membership.evicted(worker);
    return Optional.empty();
  }

  private Layout layout() {
    Map<Worker, List<RankName>> ranks = new HashMap<>();
    attempts
        .current()
        .ifPresent(
            attempt ->
                attempt
                    .step()
                    .living()
                    .forEach(
                        rank ->
                            ranks
                                .computeIfAbsent(rank.worker, _ -> new ArrayList<>())
                                .add(rank.name())));
    List<Layout.Worker> workers =
        job.roster().all().stream()
            .map(
                worker ->
                    new Layout.Worker(
                        worker.name,
                        worker.node,
                        stateOf(worker),
                        ranks.getOrDefault(worker, List.of())))
            .toList();
    return new Layout(course.activity(), workers);
  }

  private static String stateOf(Worker worker) {
    if (!worker.isStaying()) {
      return "leaving";
    } else if (!worker.hasAgent()) {
      return "starting";
    }
    return worker.spare ? "spare" : worker.stocked ? "ready" : "fetching files";
  }
}
