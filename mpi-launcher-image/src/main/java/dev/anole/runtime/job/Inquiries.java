package dev.anole.runtime.job;

import static java.util.Objects.requireNonNull;

import dev.anole.protocol.door.Backtrace;
import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.StoreWire;
import dev.anole.runtime.message.Tidings;
import dev.anole.runtime.model.RankId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Asks every worker a question, and gathers the answers of those that are not lost meanwhile. */
final class Inquiries {
  private static final Duration TIME_FOR_STACKS = Duration.ofSeconds(30);

  private record Open(
      long dueAt,
      Set<Worker> awaited,
      Map<Worker, Tidings.Answered> answers,
      Consumer<Map<Worker, Tidings.Answered>> whenComplete) {}

  private final Roster roster;
  private final Journal journal;
  private final Surroundings outside;
  private final Map<Long, Open> open = new HashMap<>();

  Inquiries(Roster roster, Journal journal, Surroundings outside) {
    this.roster = roster;
    this.journal = journal;
    this.outside = outside;
  }

  /** A rank whose worker does not answer gets a backtrace that says so. */
  void stacks(Step step, Consumer<List<Backtrace>> whenTaken) {
    List<Rank> ranks = step.living();
    Set<Worker> hosts = ranks.stream().map(rank -> rank.worker).collect(Collectors.toSet());
    ask(
        Chore.Topic.STACKS,
        hosts,
        TIME_FOR_STACKS,
        answers -> {
          Map<RankId, Tidings.Trace> traces = new HashMap<>();
          answers
              .values()
              .forEach(answer -> answer.traces().forEach(trace -> traces.put(trace.rank(), trace)));
          List<Backtrace> backtraces = new ArrayList<>();
          for (Rank rank : ranks) {
            String absence =
                answers.containsKey(rank.worker) ? "it has ended" : "its worker does not answer";
            Tidings.Trace trace =
                traces.getOrDefault(rank.id, new Tidings.Trace(rank.id, List.of(), absence));
            backtraces.add(
                new Backtrace(rank.name(), rank.worker.name, trace.frames(), trace.problem()));
          }
          whenTaken.accept(backtraces);
        });
  }

  /** Gives the first problem, if there is one. */
  void saveOutput(Consumer<Optional<String>> whenSaved) {
    Set<Worker> workers =
        roster.all().stream()
            .filter(worker -> worker.hasAgent() && worker.hasWorked && !worker.saidFarewell)
            .collect(Collectors.toSet());
    ask(
        Chore.Topic.SAVE_OUTPUT,
        workers,
        StoreWire.PATIENCE,
        answers -> {
          Optional<String> problem = Optional.empty();
          for (Worker worker : workers) {
            String why =
                answers.containsKey(worker)
                    ? answers.get(worker).problem()
                    : roster.find(worker.number) == null ? "" : "it takes too long";
            problem =
                why.isEmpty()
                    ? problem
                    : Optional.of(worker.name + " cannot save its output files: " + why);
          }
          whenSaved.accept(problem);
        });
  }

  void answered(Worker worker, Tidings.Answered answer) {
    Open inquiry = open.get(answer.inquiry());
    if (inquiry != null && inquiry.awaited().remove(worker)) {
      inquiry.answers().put(worker, answer);
    }
  }

  void settle() {
    for (long id : List.copyOf(open.keySet())) {
      Open inquiry = requireNonNull(open.get(id));
      inquiry.awaited().removeIf(worker -> roster.find(worker.number) == null);
      if (inquiry.awaited().isEmpty() || outside.now() >= inquiry.dueAt()) {
        open.remove(id);
        inquiry.whenComplete().accept(inquiry.answers());
      }
    }
  }

  private void ask(
      Chore.Topic topic,
      Set<Worker> workers,
      Duration patience,
      Consumer<Map<Worker, Tidings.Answered>> whenComplete) {
    long id = journal.nextNumber();
    open.put(
        id,
        new Open(
            outside.now() + patience.toMillis(),
            new HashSet<>(workers),
            new HashMap<>(),
            whenComplete));
    workers.forEach(worker -> worker.order(new Chore.Inquire(id, topic)));
  }
}
