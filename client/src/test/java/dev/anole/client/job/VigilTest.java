package dev.anole.client.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.client.FakeServer;
import dev.anole.client.FakeServer.Answer;
import dev.anole.client.Problem;
import dev.anole.client.TestJobs;
import dev.anole.client.connection.Target;
import dev.anole.crds.MpiJob;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class VigilTest implements Vigil.Listener {
  @TempDir Path folder;
  private final List<String> heard = new ArrayList<>();

  @Override
  public void seen(JobState state) {
    heard.add(state.phase().text());
  }

  @Override
  public void deleted(MpiJob job) {
    heard.add("deleted");
  }

  private static MpiJob ended(String uid) {
    MpiJob job = TestJobs.state("Succeeded", 1, "exitCode: 0").job();
    job.getMetadata().setUid(uid);
    return job;
  }

  private void await(String uid) throws Exception {
    String json = new KubernetesSerialization().asJson(ended("u1"));
    try (FakeServer server =
        new FakeServer(
            request ->
                "Bearer renewed".equals(request.authorization())
                    ? new Answer(200, json)
                    : Answer.refusal(401, "expired"))) {
      Target target =
          new Target(server.kubeconfig(folder, "{token: old}"), null, null, Target.Streams.NONE);
      new Vigil(target, trouble -> trouble.ifPresent(problem -> renew(server, problem)))
          .await(List.of(ended(uid)), this);
    }
  }

  private void renew(FakeServer server, Problem problem) {
    heard.add(problem.kind().name());
    try {
      server.kubeconfig(folder, "{token: renewed}");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void itGoesOnWithRenewedCredentials() throws Exception {
    await("u1");
    assertThat(heard).containsExactly("NOT_LOGGED_IN", "Succeeded");
  }

  @Test
  void aLaterJobOfTheSameNameIsNotTakenForIt() throws Exception {
    await("u0");
    assertThat(heard).containsExactly("NOT_LOGGED_IN", "deleted");
  }
}
