package dev.anole.client.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.anole.client.FakeServer;
import dev.anole.client.FakeServer.Answer;
import dev.anole.client.Problem;
import dev.anole.client.job.Jobs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "401 | Unauthorized | NOT_LOGGED_IN | may have expired",
        "403 | User \"u\" cannot list resource \"mpijobs\" in API group | FORBIDDEN | you may not list mpijobs in the namespace lab",
        "403 | exceeded quota | FORBIDDEN | exceeded quota",
        "404 | the server could not find the requested resource | NOT_SET_UP | Anole is not installed",
        "503 | etcd is away | UNREACHABLE | etcd is away"
      })
  void aRefusalBecomesOneSentence(int code, String message, Problem.Kind kind, String sentence)
      throws IOException {
    try (FakeServer server = new FakeServer(request -> Answer.refusal(code, message))) {
      assertProblem(server.connect(folder, "{token: t}")::list, kind, sentence);
    }
  }

  @Test
  void aMissingResourceIsNotTakenForAMissingJob() throws IOException {
    try (FakeServer server = new FakeServer(request -> new Answer(404, "404 page not found"))) {
      Jobs jobs = server.connect(folder, "{}");
      assertProblem(() -> jobs.get("heat"), Problem.Kind.NOT_SET_UP, "not installed");
    }
  }

  @Test
  void aServerThatIsDownIsNamed() throws IOException {
    Jobs jobs;
    try (FakeServer server = new FakeServer(request -> Answer.NO_JOBS)) {
      jobs = server.connect(folder, "{}");
    }
    assertProblem(
        jobs::list, Problem.Kind.UNREACHABLE, "cannot reach the cluster at http://localhost:");
  }

  @Test
  void aMisspeltContextNeverMeansTheCurrentOne() throws IOException {
    try (FakeServer server = new FakeServer(request -> Answer.NO_JOBS)) {
      Target target =
          new Target(server.kubeconfig(folder, "{}"), "hear", null, Target.Streams.NONE);
      assertProblem(
          () -> Cluster.connect(target),
          Problem.Kind.NOT_SET_UP,
          "no context hear; its contexts are: here");
    }
  }

  @Test
  void aContextWithoutAServerNeverMeansADefaultOne() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("k"),
            "current-context: c\ncontexts: [{name: c, context: {cluster: absent}}]");
    assertProblem(
        () -> Cluster.connect(new Target(file, null, null, Target.Streams.NONE)),
        Problem.Kind.NOT_SET_UP,
        "names no cluster");
  }

  @Test
  void aBrokenKubeconfigIsNamedAndNotQuoted() throws IOException {
    Target target =
        new Target(
            Files.writeString(folder.resolve("k"), "users: [{token: s3cret"),
            null,
            null,
            Target.Streams.NONE);
    assertThatThrownBy(() -> Cluster.connect(target))
        .hasMessageEndingWith("k cannot be read as a kubeconfig");
  }

  @Test
  void aNameCannotLeadToAnotherPath() throws IOException {
    try (FakeServer server = new FakeServer(request -> Answer.NO_JOBS)) {
      Jobs jobs = server.connect(folder, "{}");
      assertProblem(() -> jobs.get("../secrets"), Problem.Kind.BAD_INPUT, "not the name of a job");
      assertThat(server.requests).isEmpty();
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLoginPluginMayTalkAndIsAskedAgainOnlyWhenItsTokenIsRefused() throws IOException {
    String user =
        plugin(
            """
            echo 'Open your browser' >&2
            echo "$KUBERNETES_EXEC_INFO" >>"$0.calls"
            echo "{\\"status\\": {\\"token\\": \\"$1 $(grep -c ExecCredential "$0.calls")\\"}}"
            """);
    try (FakeServer server =
        new FakeServer(
            request ->
                request.authorization().endsWith("1")
                    ? Answer.refusal(401, "old")
                    : Answer.NO_JOBS)) {
      Jobs jobs = server.connect(folder, user);
      jobs.list();
      jobs.list();
      assertThat(server.requests)
          .map(FakeServer.Request::authorization)
          .containsExactly("Bearer $(id) 1", "Bearer $(id) 2", "Bearer $(id) 2");
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aFailingLoginPluginIsQuoted() throws IOException {
    String user = plugin("echo 'your session is over' >&2; exit 3");
    try (FakeServer server = new FakeServer(request -> Answer.NO_JOBS)) {
      assertThatThrownBy(() -> server.connect(folder, user))
          .hasMessage("the login plug-in sh failed with code 3: your session is over");
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  @Timeout(60)
  void loginsThatAreDueTogetherShareOneRun() throws Exception {
    String user =
        plugin(
            """
      echo run >>"$0.runs"
      until [ -e "$0.go" ]; do sleep 0.05; done
      echo '{"status": {"token": "t"}}'
      """);
    Files.createFile(folder.resolve("log in.go"));
    try (FakeServer server = new FakeServer(request -> Answer.NO_JOBS)) {
      Target target = server.connect(folder, user).cluster().target();
      Files.delete(folder.resolve("log in.go"));
      List<Thread> users =
          Stream.generate(() -> Thread.ofPlatform().start(() -> Cluster.connect(target).close()))
              .limit(4)
              .toList();
      while (!users.stream().allMatch(ClusterTest::awaitsALogin)) {
        Thread.sleep(10);
      }
      Files.createFile(folder.resolve("log in.go"));
      for (Thread thread : users) {
        thread.join();
      }
      assertThat(Files.readAllLines(folder.resolve("log in.runs"))).hasSize(2);
    }
  }

  private static boolean awaitsALogin(Thread thread) {
    return thread.getState() != Thread.State.RUNNABLE
        && Stream.of(thread.getStackTrace())
            .anyMatch(frame -> frame.getMethodName().equals("runOrJoin"));
  }

  private String plugin(String script) throws IOException {
    Path file = Files.writeString(folder.resolve("log in"), script);
    return "{exec: {apiVersion: client.authentication.k8s.io/v1, command: sh, args: ['%s', '$(id)']}}"
        .formatted(file);
  }

  private static void assertProblem(Runnable action, Problem.Kind kind, String sentence) {
    assertThatThrownBy(action::run)
        .hasMessageContaining(sentence)
        .isInstanceOfSatisfying(
            Problem.class, problem -> assertThat(problem.kind()).isEqualTo(kind));
  }
}
