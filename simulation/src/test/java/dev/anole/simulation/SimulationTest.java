package dev.anole.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.crds.MpiJobStatus;
import dev.anole.runtime.message.AgentWire;
import dev.anole.runtime.message.ToAgent;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * {@code make simulate} runs many more schedules, and {@code make simulate REPLAY=SEED} traces one.
 */
class SimulationTest {
  private static final long SCHEDULES = Long.getLong("simulation.schedules", 1000);
  private static final Long SEED = Long.getLong("simulation.seed");
  private static final int VIOLATIONS_SHOWN = 20;

  private record Result(long seed, MpiJobStatus status, Throwable violation) {}

  private static Result run(long seed, UnaryOperator<ToAgent> tampering) {
    try {
      return new Result(seed, new Schedule(seed, SEED != null, tampering).run(), null);
    } catch (AssertionError | RuntimeException e) {
      return new Result(seed, null, e);
    }
  }

  private static List<String> violations(Stream<Result> results) {
    return results
        .filter(result -> result.violation() != null)
        .map(
            result ->
                "seed "
                    + result.seed()
                    + ": "
                    + result.violation()
                    + " at "
                    + result.violation().getStackTrace()[0])
        .toList();
  }

  @Test
  void noScheduleBreaksAPromise() {
    LongStream seeds = SEED == null ? LongStream.rangeClosed(1, SCHEDULES) : LongStream.of(SEED);
    List<Result> results = seeds.parallel().mapToObj(seed -> run(seed, frame -> frame)).toList();
    Map<String, Integer> endings = new TreeMap<>();
    for (Result result : results) {
      MpiJobStatus end = result.status();
      endings.merge(
          end == null
              ? "VIOLATION"
              : end.reason()
                  + (end.restarts() > 0
                      ? " after a restart"
                      : end.lostRanks() > 0
                          ? " despite lost ranks"
                          : end.epoch() > 1 ? " under a new launcher" : ""),
          1,
          Integer::sum);
    }
    System.out.println("SIMULATED " + results.size() + " schedules: " + endings);
    assertThat(violations(results.stream()).stream().limit(VIOLATIONS_SHOWN)).isEmpty();
  }

  @Test
  void aSeedReplaysExactlyAndEveryFrameSurvivesTheWire() throws ProtocolException {
    for (long seed = 1; seed <= 30; seed++) {
      List<ToAgent> first = new ArrayList<>();
      List<ToAgent> second = new ArrayList<>();
      for (List<ToAgent> frames : List.of(first, second)) {
        new Schedule(
                seed,
                false,
                frame -> {
                  frames.add(frame);
                  return frame;
                })
            .run();
      }
      assertThat(second).isEqualTo(first);
      for (ToAgent frame : first) {
        assertThat(
                AgentWire.AGENT.incoming().decode(AgentWire.COORDINATOR.outgoing().encode(frame)))
            .isEqualTo(frame);
      }
    }
  }

  /** The planted bug: a lease that runs for seven seconds longer than it should. */
  @Test
  void aFaultInFencingIsCaught() {
    UnaryOperator<ToAgent> longerLease =
        frame ->
            frame instanceof ToAgent.Pong(long received, ToAgent.Renewal(long from, long clock))
                ? new ToAgent.Pong(received, new ToAgent.Renewal(from + 7000, clock))
                : frame;
    Optional<Throwable> caught =
        LongStream.rangeClosed(1, 1000)
            .mapToObj(seed -> run(seed, longerLease).violation())
            .filter(Objects::nonNull)
            .findFirst();
    assertThat(caught).get().asString().containsPattern("runs on .* after its");
  }
}
