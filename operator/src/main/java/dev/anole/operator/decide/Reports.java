package dev.anole.operator.decide;

import static java.util.stream.Collectors.toSet;

import dev.anole.protocol.manager.Ledger;
import dev.anole.protocol.manager.Ledger.Loss;
import dev.anole.protocol.manager.Ledger.Outcome;
import dev.anole.protocol.manager.Ledger.Phase;
import dev.anole.protocol.manager.Timeline;
import dev.anole.protocol.manager.ToManager.Notice;
import dev.anole.protocol.manager.ToManager.Report;
import dev.anole.protocol.plan.Grant;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Pool;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Checks a coordinator's report, which comes from inside the job and so could say anything. */
public final class Reports {

  /** Seven digits fit a host name beside the longest job name. */
  private static final int MOST_NUMBERS = 10_000_000;

  /** A report lists a leaving worker beside its successor. {@link PodLimits} limits the pods. */
  private static final int MOST_GRANTS_PER_PLACE = 4;

  private Reports() {}

  /**
   * The report with its texts and lists cut to size.
   *
   * @throws IllegalArgumentException if it asks for or claims what no sound coordinator would
   */
  public static Report check(Report report, JobPlan plan, Ledger stored) {
    Ledger ledger = report.ledger();
    require(ledger.nextWorker() <= MOST_NUMBERS, "has run out of worker numbers");
    require(
        IntStream.of(
                ledger.attempt(),
                ledger.firstWorker(),
                ledger.replacements(),
                ledger.lostWorkers(),
                ledger.lostRanks(),
                ledger.failures())
            .allMatch(count -> count >= 0),
        "has a negative count");
    require(
        ledger.outcome().isPresent()
            || (ledger.phase() != Phase.SUCCEEDED && ledger.phase() != Phase.FAILED),
        "ends the job without an outcome");
    require(
        ledger.firstWorker() <= ledger.nextWorker(), "gives back workers that it never asked for");
    checkWorkers(report.workers(), plan, ledger.nextWorker());
    return new Report(
        report.sequence(),
        trimmed(ledger, Math.max(ledger.nextWorker(), stored.nextWorker())),
        report.workers(),
        last(Report.MOST_NOTICES, report.notices()).stream()
            .map(
                notice ->
                    new Notice(
                        notice.id(),
                        notice.warning(),
                        Texts.reason(notice.reason()),
                        Texts.message(notice.message())))
            .toList());
  }

  private static void checkWorkers(List<Grant> workers, JobPlan plan, int nextWorker) {
    require(
        workers.size() <= MOST_GRANTS_PER_PLACE * plan.mostWorkers(),
        "lists far more workers than maxWorkers and spares allow");
    Set<String> pools = plan.pools().stream().map(Pool::name).collect(toSet());
    Set<Integer> numbers = new HashSet<>();
    for (Grant grant : workers) {
      require(
          grant.number() >= 0 && grant.number() < nextWorker && numbers.add(grant.number()),
          "lists a worker twice, or one that it never asked for");
      require(pools.contains(grant.pool()), "names a pool that the job does not have");
    }
  }

  private static Ledger trimmed(Ledger ledger, int nextWorker) {
    return ledger
        .withWorkers(ledger.firstWorker(), nextWorker)
        .withAccounts(
            last(Ledger.MOST_LOSSES, ledger.losses()).stream()
                .map(
                    loss ->
                        new Loss(
                            Texts.message(loss.worker()),
                            Texts.message(loss.node()),
                            Texts.message(loss.cause()),
                            loss.silent(),
                            loss.ranks(),
                            loss.time()))
                .toList(),
            ledger.firstFailure().map(Texts::message),
            ledger
                .outcome()
                .map(
                    end ->
                        new Outcome(
                            end.exitCode(),
                            Texts.reason(end.reason()),
                            Texts.message(end.message()))),
            trimmed(ledger.timeline()));
  }

  /** A sound timeline comes out as it went in. */
  private static Timeline trimmed(Timeline given) {
    Timeline kept = Timeline.EMPTY;
    for (Timeline.Turn turn : last(Timeline.MOST_TURNS, given.turns())) {
      kept =
          kept.with(
              new Timeline.Turn(
                  turn.time(),
                  turn.warning(),
                  Texts.reason(turn.reason()),
                  Texts.message(turn.message()),
                  Math.max(0, turn.spawn()),
                  turn.seats().stream()
                      .limit(Timeline.MOST_SEATS_PER_TURN)
                      .map(
                          seat ->
                              new Timeline.Seat(
                                  Math.max(0, seat.worker()),
                                  Texts.name(seat.node()),
                                  Texts.name(seat.ranks())))
                      .toList()));
    }
    long omitted = (long) Math.max(0, given.omitted()) + given.turns().size() - kept.turns().size();
    return new Timeline(kept.turns(), Math.clamp(omitted, 0, Integer.MAX_VALUE));
  }

  private static <T> List<T> last(int count, List<T> list) {
    return list.subList(Math.max(0, list.size() - count), list.size());
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw new IllegalArgumentException("the launcher's report " + problem);
    }
  }
}
