package dev.anole.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A running program, with its two output streams as one. Closing it kills what is left. */
public final class Command implements AutoCloseable {
  public final Process process;
  public final Transcript output;

  public Command(ProcessBuilder builder) {
    try {
      process = builder.redirectErrorStream(true).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    output = new Transcript(process.getInputStream());
  }

  public record Result(int code, String output) {}

  /** {@code anole run --local}, with the examples and the test programs on PATH. */
  public static ProcessBuilder localRun(String options, String... program) {
    List<String> command =
        new ArrayList<>(List.of(Repository.path("dist/bin/anole").toString(), "run", "--local"));
    command.addAll(List.of(options.split(" ", -1)));
    command.add("--");
    command.addAll(List.of(program));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().putAll(Repository.mpiSettings());
    builder
        .environment()
        .merge(
            "PATH",
            Repository.path("build/examples") + ":" + Repository.path("build/programs"),
            (old, ours) -> ours + ":" + old);
    return builder;
  }

  public static Command startLocal(String options, String... program) {
    return new Command(localRun(options, program));
  }

  public static Result runLocal(String options, String... program) {
    return run(localRun(options, program));
  }

  public static Result run(ProcessBuilder builder) {
    try (Command command = new Command(builder)) {
      return command.finish();
    }
  }

  public static void signal(String name, long pid) {
    assertThat(run(new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid)).code()).isZero();
  }

  public Result finish() {
    String text = output.awaitAll();
    return new Result(process.onExit().join().exitValue(), text);
  }

  @Override
  public void close() {
    process.toHandle().destroy();
    try {
      if (!process.waitFor(20, TimeUnit.SECONDS)) {
        process.destroyForcibly();
      }
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
