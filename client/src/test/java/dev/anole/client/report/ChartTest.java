package dev.anole.client.report;

import static dev.anole.client.report.Story.seat;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.protocol.manager.Timeline;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChartTest {
  @Test
  void aHealedLossEndsOneLaneAndFillsTheSpare() {
    Story story = new Story(2, 1);
    Chart chart =
        chart(
            story
                .turn(1, "Started", story.everyone())
                .turn(4, "WorkerLost", seat(1, ""))
                .turn(5, "WorkerReplaced", seat(2, ""))
                .turn(5, "Spawned", 1, seat(2, "2-3"))
                .turn(6, "Healed"));
    assertThat(lanes(chart))
        .containsExactly(
            "0 0-10: RANKS 0-1 1-10",
            "1 0-4: RANKS 2-3 1-4 WORKER_LOST",
            "2 replaces 1 0-10: SPAWNED 2-3 5-10");
    assertThat(chart.periods())
        .extracting(ChartTest::span)
        .containsExactly("RECOVERY recovering 4-6");
    assertThat(chart.marks())
        .extracting(Chart.Mark::moment)
        .containsExactly(Chart.Moment.RECOVERED);
  }

  @Test
  void aRestartEndsAllRanksAndALostSpareIsNoRecovery() {
    Story story = new Story(1, 1);
    Chart chart =
        chart(
            story
                .turn(1, "Started", story.everyone())
                .turn(2, "WorkerLost", seat(1, ""))
                .turn(3, "Restarting")
                .turn(5, "Restarted", story.everyone()));
    assertThat(lanes(chart))
        .containsExactly("0 0-10: RANKS 0-1 1-3 RANKS 0-1 5-10", "1 spare 0-2: WORKER_LOST");
    assertThat(chart.periods())
        .extracting(ChartTest::span)
        .containsExactly("RECOVERY recovering 3-5");
  }

  @Test
  void aLostRankLeavesItsNeighboursRunning() {
    Chart chart =
        chart(
            new Story(1, 0)
                .turn(1, "Started", seat(0, "0-3"))
                .turn(2, "Spawned", 1, seat(0, "0-1"))
                .turn(3, "RankLost", seat(0, "1.1"))
                .turn(4, "RankLost", seat(0, "2")));
    assertThat(lanes(chart))
        .containsExactly(
            "0 0-10: RANKS 0-3 1-4 SPAWNED 0-1 2-3 SPAWNED 0 3-10 RANKS 0-1,3 4-10 RANK_LOST RANK_LOST");
  }

  @Test
  void hooksAScriptStepsAndSpawnsShareALane() {
    Chart chart =
        chart(
            new Story(1, 0)
                .turn(1, "PreHookStarted", seat(0, ""))
                .turn(2, "PreHookEnded")
                .turn(3, "ScriptStarted", seat(0, ""))
                .turn(4, "StepStarted", seat(0, "0"))
                .turn(5, "Spawned", 1, seat(1, "0"))
                .turn(6, "SpawnEnded", 1)
                .turn(7, "WorkerReleased", seat(1, ""))
                .turn(8, "StepEnded")
                .turn(9, "PostHookStarted", seat(0, "")));
    assertThat(lanes(chart))
        .containsExactly(
            "0 0-10: HOOK pre hook 1-2 SCRIPT script 3-9 RANKS 0 4-8 HOOK post hook 9-10",
            "1 5-7: SPAWNED 0 5-6");
    assertThat(chart.lanes()).extracting(Chart.Lane::tracks).containsExactly(2, 1);
  }

  @Test
  void aSuspensionGivesAllWorkersBack() {
    Chart chart =
        chart(
            new Story(1, 0)
                .turn(1, "Started", seat(0, "0"))
                .turn(2, "Suspended")
                .turn(7, "Restarted", seat(1, "0")));
    assertThat(lanes(chart)).containsExactly("0 0-2: RANKS 0 1-2", "1 7-10: RANKS 0 7-10");
    assertThat(chart.periods())
        .extracting(ChartTest::span)
        .containsExactly("SUSPENSION suspended 2-7");
  }

  @Test
  void whatTheStatusHasDroppedIsMarkedAndItsLossesStillShow() {
    Story story = new Story(70, 0).lossInHistory(3, 0);
    IntStream.range(0, 150)
        .forEach(turn -> story.turn(turn < Timeline.FIRST_TURNS ? 1 : 8, "TookOver"));
    Chart chart = chart(story);
    assertThat(lanes(chart)).hasSize(64).startsWith("0 0-3: WORKER_LOST");
    assertThat(chart.hiddenWorkers()).isEqualTo(6);
    assertThat(chart.periods())
        .extracting(ChartTest::span)
        .containsExactly("UNRECORDED 50 events are not kept 1-8");
  }

  @Test
  void ticksAreRoundAndFew() {
    assertThat(Axis.ticks(Duration.ofSeconds(200)))
        .extracting(Axis::text)
        .startsWith("0 s", "30 s", "1 min", "1 min 30 s")
        .hasSize(7);
    assertThat(Axis.ticks(Duration.ofDays(30)))
        .extracting(Axis::text)
        .startsWith("0 s", "4 d")
        .hasSize(8);
    assertThat(Axis.ticks(Duration.ZERO)).hasSize(1);
  }

  private static Chart chart(Story story) {
    return Chart.of(story.endedAt(10), Story.at(99));
  }

  private static List<String> lanes(Chart chart) {
    return chart.lanes().stream()
        .map(
            lane ->
                Stream.of(
                        Stream.of(lane.worker(), lane.role(), times(lane.from(), lane.to()) + ":"),
                        lane.spans().stream().map(ChartTest::span),
                        lane.marks().stream().map(Chart.Mark::moment))
                    .flatMap(part -> part.map(Object::toString))
                    .filter(part -> !part.isEmpty())
                    .collect(joining(" ")))
        .toList();
  }

  private static String span(Chart.Span span) {
    return span.activity() + " " + span.label() + " " + times(span.from(), span.to());
  }

  private static String times(Instant from, Instant to) {
    return Duration.between(Story.START, from).toSeconds()
        + "-"
        + Duration.between(Story.START, to).toSeconds();
  }
}
