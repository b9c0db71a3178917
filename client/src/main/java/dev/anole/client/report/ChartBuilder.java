package dev.anole.client.report;

import static java.util.Objects.requireNonNullElse;

import dev.anole.client.report.Chart.Activity;
import dev.anole.client.report.Chart.Mark;
import dev.anole.client.report.Chart.Moment;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobStatus;
import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.Timeline;
import dev.anole.protocol.manager.Timeline.Seat;
import dev.anole.protocol.manager.Timeline.Turn;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Goes through a job's turns, and works out what each worker was doing between them. */
final class ChartBuilder {
  private static final Pattern WORKER_NUMBER = Pattern.compile("-worker-([0-9]{1,9})$");

  private final MpiJob job;
  private final Timeline timeline;
  private final List<Turn> turns;
  private final Instant start;
  private final Instant end;
  private final Map<Integer, Life> lives = new TreeMap<>();
  private final Deque<Life> unreplaced = new ArrayDeque<>();
  private final Spans periods = new Spans();
  private final List<Mark> marks = new ArrayList<>();

  ChartBuilder(MpiJob job, Instant now) {
    this.job = job;
    MpiJobStatus status = job.getStatus();
    timeline = status == null ? Timeline.EMPTY : status.ledger().timeline();
    turns = turnsOf(job);
    // A resumed job has a new start time, and the launcher's clock is not the operator's.
    List<Instant> times = new ArrayList<>(turns.stream().map(Turn::time).toList());
    times.add(status == null ? now : Instant.parse(status.startTime()));
    times.add(
        status == null || status.completionTime() == null
            ? now
            : Instant.parse(status.completionTime()));
    start = Collections.min(times);
    end = Collections.max(times);
  }

  /** The timeline's, and the losses that only the history still has. */
  static List<Turn> turnsOf(MpiJob job) {
    if (job.getStatus() == null) {
      return List.of();
    }
    Ledger ledger = job.getStatus().ledger();
    List<Turn> turns = new ArrayList<>(ledger.timeline().turns());
    for (Ledger.Loss loss : ledger.losses()) {
      Matcher number = WORKER_NUMBER.matcher(loss.worker());
      if (number.find() && !hasLoss(turns, Integer.parseInt(number.group(1)))) {
        Seat seat = new Seat(Integer.parseInt(number.group(1)), loss.node(), "");
        turns.add(
            (int) turns.stream().takeWhile(turn -> turn.time().isBefore(loss.time())).count(),
            new Turn(
                loss.time(),
                true,
                "WorkerLost",
                loss.worker() + " was lost: " + loss.cause(),
                0,
                List.of(seat)));
      }
    }
    return turns;
  }

  private static boolean hasLoss(List<Turn> turns, int worker) {
    return turns.stream()
        .filter(turn -> turn.reason().equals("WorkerLost"))
        .anyMatch(turn -> turn.seats().stream().anyMatch(seat -> seat.worker() == worker));
  }

  Chart build() {
    int workers = job.getSpec().workers();
    int first = workers + requireNonNullElse(job.getSpec().spares(), 0);
    boolean hadPods = job.getStatus() != null && job.getStatus().epoch() > 0;
    for (int worker = 0;
        hadPods && worker < Math.min(first, Timeline.MOST_SEATS_PER_TURN);
        worker++) {
      life(worker, start);
    }
    turns.forEach(this::take);
    List<Chart.Lane> lanes = new ArrayList<>();
    for (Life life :
        lives.values().stream().sorted(Comparator.comparingInt(each -> each.origin)).toList()) {
      if (life.role.isEmpty() && life.worker >= workers && life.worker < first) {
        life.role = "spare";
      }
      lanes.add(life.finish(end));
    }
    int shown = (int) lives.keySet().stream().filter(worker -> worker < first).count();
    return new Chart(start, end, lanes, periods(), List.copyOf(marks), hadPods ? first - shown : 0);
  }

  private List<Chart.Span> periods() {
    List<Chart.Span> all = new ArrayList<>(periods.finish(end));
    List<Turn> kept = timeline.turns();
    if (timeline.omitted() > 0 && kept.size() > Timeline.FIRST_TURNS) {
      all.add(
          new Chart.Span(
              Activity.UNRECORDED,
              timeline.omitted() + " events are not kept",
              kept.get(Timeline.FIRST_TURNS - 1).time(),
              kept.get(Timeline.FIRST_TURNS).time(),
              0));
    }
    return all;
  }

  private void take(Turn turn) {
    Instant time = turn.time();
    if (!turn.seats().isEmpty()) {
      periods.end(span -> span.activity() == Activity.SUSPENSION, time);
    }
    switch (turn.reason()) {
      case "Started", "Restarted", "StepStarted" -> {
        endAll(Spans.Open::hasRanks, time);
        seat(turn, Activity.RANKS, Seat::ranks);
        recovered(turn);
      }
      case "Spawned" -> seat(turn, Activity.SPAWNED, Seat::ranks);
      case "SpawnEnded" -> endAll(span -> span.spawn() == turn.spawn(), time);
      case "StepEnded" -> endAll(Spans.Open::hasRanks, time);
      case "PreHookStarted" -> errand(turn, Activity.HOOK, "pre hook");
      case "PostHookStarted" -> errand(turn, Activity.HOOK, "post hook");
      case "ScriptStarted" -> errand(turn, Activity.SCRIPT, "script");
      case "PreHookEnded" -> endAll(span -> span.activity() == Activity.HOOK, time);
      case "WorkerLost" -> turn.seats().forEach(seat -> loseWorker(life(seat, time), turn));
      case "RankLost" ->
          turn.seats().forEach(seat -> loseRank(life(seat, time), seat.ranks(), turn));
      case "WorkerReleased" -> turn.seats().forEach(seat -> life(seat, time).end(time));
      case "WorkerReplaced" -> turn.seats().forEach(seat -> replace(life(seat, time)));
      case "Healed", "CarriedOn" -> recovered(turn);
      case "Restarting" -> {
        endAll(Spans.Open::hasRanks, time);
        recovering(time);
        mark(Moment.WARNING, turn);
      }
      case "Suspended" -> {
        lives.values().forEach(life -> life.end(time));
        unreplaced.clear();
        periods.end(span -> true, time);
        periods.begin(Activity.SUSPENSION, "suspended", 0, time);
      }
      default -> mark(turn.warning() ? Moment.WARNING : Moment.NEWS, turn);
    }
  }

  private void seat(Turn turn, Activity activity, Function<Seat, String> label) {
    for (Seat seat : turn.seats()) {
      life(seat, turn.time()).spans.begin(activity, label.apply(seat), turn.spawn(), turn.time());
    }
  }

  /** When a hook or the script starts, all that ran before is over. */
  private void errand(Turn turn, Activity activity, String label) {
    endAll(span -> true, turn.time());
    seat(turn, activity, seat -> label);
    periods.end(span -> span.activity() == Activity.RECOVERY, turn.time());
  }

  private void loseWorker(Life life, Turn turn) {
    if (life.spans.first(span -> true).isPresent()) {
      recovering(turn.time());
      unreplaced.add(life);
    }
    life.end(turn.time());
    life.marks.add(new Mark(Moment.WORKER_LOST, turn.time(), turn.message()));
  }

  private void loseRank(Life life, String rank, Turn turn) {
    recovering(turn.time());
    life.loseRank(rank, turn.time());
    life.marks.add(new Mark(Moment.RANK_LOST, turn.time(), turn.message()));
  }

  /** Workers are alike, so the status does not pair them; the earliest loss is taken. */
  private void replace(Life life) {
    Life lost = unreplaced.poll();
    life.role = lost == null ? "replacement" : "replaces " + lost.worker;
    life.origin = lost == null ? life.worker : lost.origin;
  }

  private void recovering(Instant time) {
    if (periods.first(span -> span.activity() == Activity.RECOVERY).isEmpty()) {
      periods.begin(Activity.RECOVERY, "recovering", 0, time);
    }
  }

  private void recovered(Turn turn) {
    if (!periods.end(span -> span.activity() == Activity.RECOVERY, turn.time()).isEmpty()) {
      mark(Moment.RECOVERED, turn);
    }
  }

  private void mark(Moment moment, Turn turn) {
    marks.add(new Mark(moment, turn.time(), turn.message()));
  }

  private void endAll(Predicate<Spans.Open> which, Instant time) {
    lives.values().forEach(life -> life.spans.end(which, time));
  }

  private Life life(Seat seat, Instant time) {
    Life life = life(seat.worker(), time);
    if (!seat.node().isEmpty()) {
      life.node = seat.node();
    }
    return life;
  }

  private Life life(int worker, Instant firstSeen) {
    return lives.computeIfAbsent(worker, number -> new Life(number, firstSeen));
  }
}
