package dev.anole.client.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.anole.client.FakeServer;
import dev.anole.client.FakeServer.Answer;
import dev.anole.client.Progress;
import dev.anole.client.TestJobs;
import dev.anole.client.files.PackedJob;
import dev.anole.client.files.SandboxPacker;
import dev.anole.client.job.JobState;
import dev.anole.crds.JobAnnotations;
import dev.anole.crds.JobLabels;
import dev.anole.crds.MpiJob;
import dev.anole.crds.Site;
import dev.anole.crds.formats.JobFiles;
import dev.anole.crds.formats.Names;
import dev.anole.crds.formats.ReadOptions;
import dev.anole.crds.formats.manifest.ManifestWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RerunTest {
  @TempDir Path folder;

  private static PackedJob job(String name, Map<String, ?> fields) {
    return SandboxPacker.pack(TestJobs.job(name, fields), List.of());
  }

  private static List<PackedJob> jdl(String text) {
    return JobFiles.read(text, Path.of("flow.jdl"), ReadOptions.of(Site.DEFAULT)).jobs().stream()
        .map(SandboxPacker::pack)
        .toList();
  }

  @Test
  void aGroupKeepsItsOrderAndItsAffinities() {
    List<PackedJob> renamed =
        Renaming.of(
            jdl(
                """
                [ Type = "DAG"; Dependencies = {{a, b}};
                  Nodes = [ a = [ Description = [ Executable = "/bin/date"; ]; ];
                    b = [ Description = [ Executable = "/bin/date"; HostNumber = 2; CpuNumber = 2; ]; ]; ]; ]
                """));
    String group = new JobState(renamed.getFirst().job()).groupOrName();
    assertThat(group).matches("flow-\\w{5}");
    assertThat(renamed).extracting(PackedJob::name).containsExactly(group + "-a", group + "-b");
    assertThat(renamed.getLast().job().getSpec().after()).containsExactly(group + "-a");
    assertThat(ManifestWriter.write(List.of(renamed.getLast().job())))
        .contains(JobLabels.JOB + ": " + group + "-b")
        .doesNotContain("flow-b");
  }

  @Test
  void longNamesStayValidAndApartAndOtherJobsAreStillAwaited() {
    String stem = "a".repeat(47);
    List<PackedJob> renamed =
        Renaming.of(
            List.of(
                job(stem + "1", Map.of()),
                job(stem + "2", Map.of("after", List.of(stem + "1", "elsewhere")))));
    assertThat(renamed)
        .extracting(PackedJob::name)
        .doesNotHaveDuplicates()
        .allMatch(Names::isJobName);
    assertThat(renamed.getLast().job().getSpec().after())
        .containsExactly(renamed.getFirst().name(), "elsewhere");
  }

  @Test
  void aNameDoesNotGrowWithEachRun() {
    assertThat(Renaming.of(List.of(job("heat-x7k2p", Map.of()))).getFirst().name())
        .matches("heat-\\w{5}");
    assertThat(Renaming.of(List.of(job("run-45678", Map.of()))).getFirst().name())
        .matches("run-45678-\\w{5}");
  }

  @Test
  void aCopyIsNeitherCancelledNorFetched() {
    MpiJob job = TestJobs.job("heat", Map.of("cancel", true, "suspend", true));
    job.getMetadata().setUid("u1");
    job.getMetadata().setAnnotations(Map.of(JobAnnotations.FETCHED, "u1", "note", "mine"));
    assertThat(ManifestWriter.write(List.of(Rerun.copyOf(job))))
        .contains("mine")
        .doesNotContain("cancel", "suspend", "u1");
  }

  @Test
  void aTakenNameIsLeftToItsJob() throws Exception {
    try (FakeServer server =
        new FakeServer(
            request ->
                request.body().contains("\"heat\"")
                    ? Answer.refusal(409, "exists")
                    : new Answer(201, request.body()))) {
      Rerun rerun = new Rerun(server.connect(folder, "{}"), Site.DEFAULT, Progress.NONE);
      assertThat(rerun.submit(List.of(job("free", Map.of()))).getFirst().getMetadata().getName())
          .isEqualTo("free");
      assertThat(rerun.submit(List.of(job("heat", Map.of()))).getFirst().getMetadata().getName())
          .matches("heat-\\w{5}");
      assertThat(server.requests).allMatch(request -> request.method().equals("POST"));
    }
  }

  @Test
  void aJobThatIsCreatedAsTheUserCancelsIsDeleted() throws Exception {
    Thread user = Thread.currentThread();
    try (FakeServer server =
        new FakeServer(
            request -> {
              if (request.method().equals("DELETE")) {
                return Answer.refusal(200, "gone");
              }
              user.interrupt();
              return new Answer(201, request.body());
            })) {
      Rerun rerun = new Rerun(server.connect(folder, "{}"), Site.DEFAULT, Progress.NONE);
      assertThatThrownBy(() -> rerun.submit(List.of(job("heat", Map.of()))))
          .isInstanceOf(InterruptedException.class);
      assertThat(server.requests)
          .extracting(FakeServer.Request::method)
          .containsExactly("POST", "DELETE");
    }
  }
}
