package dev.anole.client.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.anole.client.FakeServer;
import dev.anole.client.FakeServer.Answer;
import dev.anole.client.Progress;
import dev.anole.client.TestJobs;
import dev.anole.client.files.PackedJob;
import dev.anole.client.files.SandboxPacker;
import dev.anole.client.files.SandboxSource;
import dev.anole.crds.Site;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SubmissionTest {
  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  private static PackedJob small(String name, Map<String, ?> fields) {
    return SandboxPacker.pack(TestJobs.job(name, fields), List.of());
  }

  private PackedJob withSandboxOf(long bytes, Map<String, ?> fields) throws IOException {
    Path file = folder.resolve("sparse");
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(bytes);
    }
    return SandboxPacker.pack(
        TestJobs.job("big", fields), List.of(new SandboxSource(file, "f", false, "")));
  }

  @Test
  void theClaimGrowsWithALargeSandbox() throws IOException {
    assertThat(
            Submission.withStorage(withSandboxOf(1 << 20, Map.of()), Site.DEFAULT)
                .job()
                .getSpec()
                .store())
        .isNull();
    assertThat(
            Submission.withStorage(withSandboxOf(2L << 30, Map.of()), Site.DEFAULT)
                .job()
                .getSpec()
                .store()
                .size())
        .isEqualTo("13Gi");
  }

  @Test
  void aClaimThatIsTooSmallIsRefused() throws IOException {
    PackedJob job = withSandboxOf(2 << 20, Map.of("store", Map.of("size", "1Mi")));
    assertThatThrownBy(() -> Submission.withStorage(job, Site.DEFAULT))
        .hasMessage("store.size is 1Mi, and the sandbox alone has 2.0 MiB");
  }

  @Test
  void nothingOfAGroupIsCreatedIfTheServerWouldRefuseOne() throws IOException {
    try (FakeServer server =
        new FakeServer(
            request ->
                request.body().contains("second")
                    ? Answer.refusal(422, "not valid")
                    : new Answer(201, request.body()))) {
      assertThatThrownBy(() -> submitTwo(server)).hasMessage("not valid");
      assertThat(server.requests)
          .hasSize(2)
          .allMatch(request -> request.uri().contains("dryRun=All"));
    }
  }

  @Test
  void whatWasCreatedIsDeletedIfTheRestFails() throws IOException {
    try (FakeServer server =
        new FakeServer(
            request ->
                request.method().equals("DELETE")
                    ? Answer.refusal(200, "gone")
                    : request.body().contains("second") && !request.uri().contains("dryRun")
                        ? Answer.refusal(403, "exceeded quota")
                        : new Answer(
                            201,
                            request.body().replace("\"name\"", "\"uid\": \"u1\", \"name\"")))) {
      assertThatThrownBy(() -> submitTwo(server)).hasMessage("exceeded quota");
      assertThat(server.requests)
          .filteredOn(request -> request.method().equals("DELETE"))
          .singleElement()
          .matches(
              request ->
                  request.uri().endsWith("/lab/mpijobs/first")
                      && request.body().contains("\"uid\":\"u1\""));
    }
  }

  @Test
  void whatCannotBeDeletedIsWarnedOf() throws IOException {
    try (FakeServer server =
        new FakeServer(
            request ->
                request.uri().contains("dryRun") || request.body().contains("\"first\"")
                    ? new Answer(201, request.body())
                    : Answer.refusal(403, "no more"))) {
      assertThatThrownBy(() -> submitTwo(server)).hasMessage("no more");
      assertThat(warnings).singleElement().asString().contains("first", "could not be deleted");
    }
  }

  private void submitTwo(FakeServer server) throws Exception {
    Progress progress =
        new Progress() {
          @Override
          public void warn(String sentence) {
            warnings.add(sentence);
          }
        };
    new Submission(server.connect(folder, "{}"), progress)
        .submit(List.of(small("first", Map.of()), small("second", Map.of())), Site.DEFAULT);
  }
}
