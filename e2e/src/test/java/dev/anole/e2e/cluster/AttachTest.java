package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.anole.e2e.support.Cable;
import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Desk;
import dev.anole.e2e.support.Namespace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Standard streams, Ctrl-C, and connections that break. */
@Tag("cluster")
class AttachTest extends UserTest {
  private static final String RUN = "run --name job --image anole/examples:dev";
  private static final String ECHO =
      "echo ready; while read -r line; do echo got $line; done; exit 4";
  private static final String CTRL_C = "\003";

  @Test
  void inputReachesRankZeroThroughALoginPluginAndStreamsStayApart() throws Exception {
    JsonNode config = new ObjectMapper().readTree(desk.kubeconfig.toFile());
    desk.write(
            "log-in",
            "#!/bin/sh\necho 'Logging in' >&2\necho '{\"status\": %s}'\n"
                .formatted(config.at("/users/0/user")))
        .toFile()
        .setExecutable(true);
    ((ObjectNode) config.at("/users/0"))
        .putObject("user")
        .putObject("exec")
        .put("apiVersion", "client.authentication.k8s.io/v1")
        .put("command", "./log-in");
    Files.writeString(desk.kubeconfig, config.toString());
    Path input = desk.write("input", "a line of input\n".repeat(100_000));

    Desk.Outcome run =
        Desk.finish(
                desk.builder(
                        RUN + " -np 2 --env",
                        "TEXT=$(HOME) $$",
                        "sh",
                        "-c",
                        "echo $PMIX_RANK $(wc -l) \"$TEXT\"; echo done >&2")
                    .redirectInput(input.toFile()))
            .expect(0);

    assertThat(run.out().lines())
        .containsExactlyInAnyOrder("0 100000 $(HOME) $$", "1 0 $(HOME) $$");
    assertThat(run.err().lines())
        .containsExactly("Logging in", "anole: started job", "done", "done");
    Namespace.eventually()
        .until(() -> namespace.pod("job-launcher").getStatus().getPhase().equals("Succeeded"));
    assertThat(desk.succeed("logs job --rank 1"))
        .isEqualTo(new Desk.Outcome(0, "1 0 $(HOME) $$", "Logging in\ndone"));
  }

  @Test
  void ctrlCOnATerminalAsksAndAttachResumes() throws Exception {
    Command run = desk.startOnTerminal(RUN + " sh -c", ECHO);
    run.output.awaitMatch("ready");
    press(run, "", 1);
    Desk.type(run, "one\n");
    run.output.awaitMatch("got one");
    press(run, "d", 2);
    assertThat(run.finish().code()).isEqualTo(130);
    run.output.awaitMatch("resume with anole attach job");

    Command attach = desk.startOnTerminal("attach job");
    Desk.type(attach, "two\n");
    attach.output.awaitMatch("got two");
    press(attach, "c", 1);
    assertThat(attach.finish().output()).doesNotContain("got one", "got c").contains("cancelled");
    assertThat(job("job").status().path("reason").asText()).isEqualTo("Cancelled");
  }

  @Test
  void noLineIsLostOrDoubledByABrokenConnectionADetachOrANewLauncher() throws Exception {
    try (Cable cable = new Cable(desk.kubeconfig)) {
      desk.write("big", "x".repeat(8 << 20));
      cable.jerkAfter(2 << 20);
      Command run = desk.start(RUN + " --input big sh -c", "echo got $(wc -c <big); " + ECHO);
      say(run, "one");
      assertThat(cable.breaks()).as("breaks during the upload").isOne();
      cable.jerk();
      say(run, "two");
      Command.signal("INT", run.process.pid());
      assertThat(run.finish().code()).isEqualTo(130);

      Command attach = desk.start("attach --stdin job");
      say(attach, "three");
      namespace.delete("job-launcher");
      attach.output.awaitMatch("^anole: .*launcher");
      say(attach, "four");
      attach.process.getOutputStream().close();

      assertThat(attach.finish().code()).isEqualTo(4);
      assertThat(
              Stream.of(run, attach)
                  .flatMap(each -> each.output.matches("^got (.*)").stream())
                  .map(found -> found.group(1)))
          .containsExactly("" + (8 << 20), "one", "two", "three", "four");
    }
  }

  /** The question ends in no line's end, so the test sees the empty line before it. */
  private static void press(Command command, String answer, int times) throws IOException {
    Desk.type(command, CTRL_C);
    command.output.awaitMatches("\\^C$", times);
    Desk.type(command, answer + "\n");
    command.output.awaitMatches("\\(d\\)etach", times);
  }

  private static void say(Command command, String word) throws IOException {
    Desk.type(command, word + "\n");
    command.output.awaitMatch("^got " + word);
  }
}
