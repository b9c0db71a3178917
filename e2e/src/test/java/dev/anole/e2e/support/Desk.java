package dev.anole.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Where a user types {@code anole}: a folder, and a kubeconfig. Closing it ends what still runs.
 */
public final class Desk implements AutoCloseable {
  public static final String ANOLE = Repository.path("dist/bin/anole").toString();

  public final Path folder;
  public final Path kubeconfig;
  private final List<Command> started = new ArrayList<>();

  /** What a command that has ended has printed. */
  public record Outcome(int code, String out, String err) {
    public Outcome expect(int wanted) {
      assertThat(code).as("the exit code after:%n%s%s", out, err).isEqualTo(wanted);
      return this;
    }
  }

  public Desk(Path folder, Path kubeconfig) {
    this.folder = folder;
    this.kubeconfig = kubeconfig;
  }

  /** The words of {@code line} are split at spaces; those of {@code more} are not. */
  public ProcessBuilder builder(String line, String... more) {
    // A test run in the background would pass on an ignored SIGINT.
    List<String> command = new ArrayList<>(List.of("env", "--default-signal=INT", ANOLE));
    command.addAll(List.of(line.split(" ", -1)));
    command.addAll(List.of(more));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().put("KUBECONFIG", kubeconfig.toString());
    builder.environment().put("XDG_STATE_HOME", folder.resolve(".state").toString());
    return builder;
  }

  public Outcome run(String line, String... more) throws IOException, InterruptedException {
    return finish(builder(line, more).redirectInput(new File("/dev/null")));
  }

  public Outcome succeed(String line, String... more) throws IOException, InterruptedException {
    return run(line, more).expect(0);
  }

  public static Outcome finish(ProcessBuilder builder) throws IOException, InterruptedException {
    Process process = builder.start();
    try {
      Transcript out = new Transcript(process.getInputStream());
      Transcript err = new Transcript(process.getErrorStream());
      String errors = err.awaitAll();
      return new Outcome(process.waitFor(), out.awaitAll(), errors);
    } finally {
      process.destroy();
    }
  }

  public Command start(String line, String... more) {
    return start(builder(line, more));
  }

  /** Under a pseudo-terminal, which gets what is typed and echoes it. */
  public Command startOnTerminal(String line, String... more) {
    ProcessBuilder builder = builder(line, more);
    String quoted =
        builder.command().stream()
            .map(word -> "'" + word.replace("'", "'\\''") + "'")
            .collect(joining(" "));
    builder.environment().putAll(Map.of("SHELL", "/bin/sh", "TERM", "xterm"));
    builder.environment().remove("NO_COLOR");
    return start(
        builder.command(
            "script",
            "--quiet",
            "--return",
            "--command",
            "stty cols 100 rows 30; exec " + quoted,
            "/dev/null"));
  }

  public static void type(Command command, String text) throws IOException {
    command.process.getOutputStream().write(text.getBytes(UTF_8));
    command.process.getOutputStream().flush();
  }

  public Path write(String path, String content) throws IOException {
    Files.createDirectories(folder.resolve(path).getParent());
    return Files.writeString(folder.resolve(path), content);
  }

  /** Copies the files of one of the repository's examples here. */
  public void take(String example) throws IOException {
    for (File file : requireNonNull(Repository.path("examples/" + example).toFile().listFiles())) {
      Files.copy(file.toPath(), folder.resolve(file.getName()), StandardCopyOption.COPY_ATTRIBUTES);
    }
  }

  /** Checks that sixteen ranks of the grid example have greeted, and returns their hosts. */
  public List<String> sixteenHellos(String file) throws IOException {
    List<MatchResult> hellos =
        Pattern.compile("Hello from rank (\\d+) of 16 on (\\S+)")
            .matcher(Files.readString(folder.resolve(file)))
            .results()
            .toList();
    assertThat(hellos.stream().map(hello -> Integer.parseInt(hello.group(1))).sorted())
        .containsExactlyElementsOf(IntStream.range(0, 16).boxed().toList());
    return hellos.stream().map(hello -> hello.group(2)).distinct().toList();
  }

  private Command start(ProcessBuilder builder) {
    started.add(new Command(builder));
    return started.getLast();
  }

  @Override
  public void close() {
    started.forEach(Command::close);
  }
}
