package dev.anole.client.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.client.TestJobs;
import dev.anole.protocol.door.Layout;
import dev.anole.protocol.door.RankName;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class WorkerViewTest {
  private static final JobState HEALED =
      TestJobs.state(
          "Running",
          1,
          """
          timeline: {turns: [
              {time: '2025-01-01T00:00:00Z', reason: Started, message: m, seats: [{worker: 2, node: a, ranks: 0-1}, {worker: 9, node: b, ranks: 2-3}]},
              {time: '2025-01-01T00:00:01Z', reason: WorkerLost, message: m, seats: [{worker: 9, node: '', ranks: ''}]},
              {time: '2025-01-01T00:00:02Z', reason: Spawned, spawn: 1, message: m, seats: [{worker: 10, node: c, ranks: 0-1}]}]}""");

  @Test
  void theLauncherSaysWhatRunsAndTheTimelineWhatWasLost() {
    Layout layout =
        new Layout(
            "running",
            List.of(
                new Layout.Worker(
                    "job-worker-2",
                    "a",
                    "ready",
                    List.of(new RankName(0, 0, 0), new RankName(0, 1, 1))),
                new Layout.Worker(
                    "job-worker-10",
                    "c",
                    "ready",
                    List.of(
                        new RankName(1, 0, 2),
                        new RankName(1, 1, 3),
                        new RankName(2, 0, RankName.NOBODY)))));

    assertThat(WorkerView.of(HEALED, List.of(), Optional.of(layout)))
        .containsExactly(
            new WorkerView("job-worker-2", "a", "ready", "0-1"),
            new WorkerView("job-worker-9", "b", "lost", "2-3"),
            new WorkerView("job-worker-10", "c", "ready", "2-3,2.0"));
  }
}
