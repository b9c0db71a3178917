package dev.anole.client.job;

import static java.util.stream.Collectors.joining;

import dev.anole.client.Problem;
import dev.anole.client.Progress;
import dev.anole.client.Specs;
import dev.anole.client.connection.Entrance;
import dev.anole.client.connection.PodProcess;
import dev.anole.crds.MpiJob;
import dev.anole.crds.WorkerTemplate;
import dev.anole.protocol.door.Door;
import dev.anole.protocol.door.Layout;
import dev.anole.protocol.door.StackGroup;
import dev.anole.protocol.manager.RuntimeEnvironment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What can be asked of a job while it has a launcher. */
public record RunningJob(Jobs jobs, MpiJob job, Progress progress) {
  /** Names a worker by itself, or by a rank that it runs. */
  public sealed interface Choice {
    /** The name of its pod, or its number. */
    record Named(String worker) implements Choice {}

    /** As {@link RankName#label} has it. */
    record OfRank(String label) implements Choice {}
  }

  public Layout layout() throws InterruptedException {
    return launcher().visit("ask the launcher for its workers", progress, Door::layout);
  }

  public List<StackGroup> stacks() throws InterruptedException {
    List<StackGroup> groups =
        StackGroup.of(launcher().visit("take the ranks' stacks", progress, Door::stacks));
    if (groups.isEmpty()) {
      throw Problem.failed("no rank of " + job.getMetadata().getName() + " is running now");
    }
    return groups;
  }

  /** Ends a worker, which the job then recovers from as from any loss. */
  public void replace(String worker) throws InterruptedException {
    launcher()
        .visit(
            "replace " + worker,
            progress,
            door -> {
              door.replace(worker);
              return worker;
            });
  }

  /** Has the store take the output files as they are now. */
  public void collect() throws InterruptedException {
    launcher()
        .visit(
            "collect the workers' files",
            progress,
            door -> {
              door.collect();
              return job;
            });
  }

  /** The name of the chosen worker. */
  public String find(Choice choice) throws InterruptedException {
    Layout layout = layout();
    String name = job.getMetadata().getName();
    return layout.workers().stream()
        .filter(
            worker ->
                switch (choice) {
                  case Choice.Named(String given) ->
                      worker.name().equals(given)
                          || worker.name().equals(name + "-worker-" + given);
                  case Choice.OfRank(String label) ->
                      worker.ranks().stream().anyMatch(rank -> rank.label().equals(label));
                })
        .map(Layout.Worker::name)
        .findFirst()
        .orElseThrow(
            () ->
                Problem.badInput(
                    name
                        + " has no "
                        + (choice instanceof Choice.OfRank rank
                            ? "running rank " + rank.label()
                            : "such worker")
                        + "; it is "
                        + layout.activity()
                        + ", on "
                        + layout.workers().stream()
                            .map(Layout.Worker::name)
                            .limit(8)
                            .collect(joining(", "))));
  }

  /** Runs a command, or a shell if it is empty, in a worker's pod and the ranks' folder. */
  public PodProcess exec(String worker, List<String> command, PodProcess.Mode mode)
      throws IOException, InterruptedException {
    List<String> line = new ArrayList<>();
    if (Specs.plan(job).workflow().ownFolder()) {
      line.addAll(
          List.of(
              "sh",
              "-c",
              "cd \"$1\" && shift && exec \"$@\"",
              "sh",
              "/anole/" + RuntimeEnvironment.JOB_FOLDER));
    }
    line.addAll(
        command.isEmpty()
            ? List.of("sh", "-c", "exec \"$(command -v bash || echo sh)\"")
            : command);
    String container =
        WorkerTemplate.of(job.getSpec()).getSpec().getContainers().getFirst().getName();
    return PodProcess.start(jobs.cluster(), worker, container, line, mode);
  }

  private Entrance launcher() {
    return new Doors(jobs, job).launcher();
  }
}
