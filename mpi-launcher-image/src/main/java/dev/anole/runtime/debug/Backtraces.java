package dev.anole.runtime.debug;

import static java.util.Objects.requireNonNullElse;

import dev.anole.protocol.door.Backtrace;
import dev.anole.protocol.manager.RuntimeLayout.Program;
import dev.anole.runtime.os.LiveProcess;
import dev.anole.runtime.os.MemoryLimits;
import dev.anole.runtime.startup.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Reads where a rank's main thread stands, with no debugger in the image and no capability.
 *
 * <p>Yama lets only a process's ancestors trace it, so the agent itself stops the rank and opens
 * its memory. The rest, which parses the user's files with a C library, is left to a process of its
 * own: a crash or an endless loop there costs only the backtrace.
 */
public final class Backtraces {
  private static final Duration UNWIND_TIMEOUT = Duration.ofSeconds(10);

  private static final int MOST_AT_ONCE = 4;

  /** Unwinders count toward the pod's memory, and must not be what gets it killed. */
  private static final long UNWINDER_BYTES = 96 << 20;

  private static final Semaphore UNWINDERS = new Semaphore(MOST_AT_ONCE);

  /** A process can have only one tracer. */
  private static final Map<Long, CompletableFuture<List<Backtrace.Frame>>> UNDER_WAY =
      new ConcurrentHashMap<>();

  private Backtraces() {}

  /** How many stacks to ask for at a time. */
  public static int atOnce() {
    return Math.clamp(MemoryLimits.headroom() / UNWINDER_BYTES, 1, MOST_AT_ONCE);
  }

  /** The frames of a rank, or of the MPI program that it wraps, innermost first. Blocks. */
  public static List<Backtrace.Frame> of(int pid) throws IOException {
    if (MemoryLimits.headroom() < UNWINDER_BYTES) {
      throw new IOException("its worker is too close to its memory limit to read a stack");
    }
    long program = programUnder(pid);
    CompletableFuture<List<Backtrace.Frame>> ours = new CompletableFuture<>();
    CompletableFuture<List<Backtrace.Frame>> earlier = UNDER_WAY.putIfAbsent(program, ours);
    if (earlier == null) {
      // When this thread ends, the kernel lets go of a process that never came to a stop.
      Thread.ofPlatform().daemon().name("tracer").start(() -> trace(program, ours));
    }
    try {
      return requireNonNullElse(earlier, ours).get();
    } catch (ExecutionException e) {
      throw new IOException(requireNonNullElse(e.getCause(), e).getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    }
  }

  /** The topmost process that has an MPI library; or else the end of the line of children. */
  private static long programUnder(int pid) throws IOException {
    ProcessHandle last = ProcessHandle.of(pid).orElseThrow(() -> new IOException("it has ended"));
    Deque<ProcessHandle> family = new ArrayDeque<>(List.of(last));
    while (!family.isEmpty()) {
      last = family.remove();
      if (hasMpi(last)) {
        break;
      }
      last.children().forEach(family::add);
    }
    return last.pid();
  }

  private static boolean hasMpi(ProcessHandle process) {
    try {
      return !new LiveProcess(process.pid()).mappedFiles("libmpi").isEmpty();
    } catch (IOException | InvalidPathException unreadable) {
      return false;
    }
  }

  private static void trace(long pid, CompletableFuture<List<Backtrace.Frame>> result) {
    UNWINDERS.acquireUninterruptibly();
    try {
      List<Backtrace.Frame> frames;
      try (Tracee tracee = Tracee.stop(pid)) {
        frames = unwind(pid, tracee.registers());
      } finally {
        UNWINDERS.release();
        UNDER_WAY.remove(pid);
      }
      result.complete(frames);
    } catch (IOException | RuntimeException e) {
      result.completeExceptionally(e);
    }
  }

  private static List<Backtrace.Frame> unwind(long pid, long[] registers) throws IOException {
    List<String> command = new ArrayList<>(Settings.layout().command(Program.UNWINDER));
    command.add(Long.toString(pid));
    Arrays.stream(registers).mapToObj(Long::toString).forEach(command::add);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(new File("/")) // Where a crash leaves no report among the job's files.
            .redirectInput(new File("/proc/" + pid + "/mem"))
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().clear();
    Process unwinder = builder.start();
    FutureTask<List<Backtrace.Frame>> answer =
        new FutureTask<>(() -> UnwinderMain.readAnswer(unwinder.getInputStream()));
    Thread.ofPlatform().daemon().name("unwinder").start(answer);
    try {
      return answer.get(UNWIND_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      throw new IOException("its stack could not be read", e);
    } catch (TimeoutException | InterruptedException e) {
      throw new IOException(
          "its stack was not read within " + UNWIND_TIMEOUT.toSeconds() + " s", e);
    } finally {
      unwinder.destroyForcibly();
    }
  }
}
