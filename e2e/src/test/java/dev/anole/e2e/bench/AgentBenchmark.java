package dev.anole.e2e.bench;

import static java.util.Objects.requireNonNull;

import dev.anole.e2e.support.BareJob;
import dev.anole.e2e.support.Command;
import dev.anole.e2e.support.Figures;
import dev.anole.protocol.manager.RuntimeLayout.Program;
import dev.anole.protocol.manager.ToManager;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Limits;
import dev.anole.protocol.plan.Pool;
import dev.anole.protocol.plan.Recovery;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What one agent costs: from exec until the coordinator reports it joined, memory, and idle CPU.
 */
@Tag("bench")
class AgentBenchmark {
  private static final int AGENTS = 2 * Figures.ROUNDS + 1;
  private static final Duration IDLE_TIME = Duration.ofSeconds(30);

  private final JobPlan plan =
      JobPlan.of(
          "idle",
          List.of(new Pool(Pool.DEFAULT_NAME, List.of("sleep", "600"), AGENTS, 1, AGENTS, 0, true)),
          null,
          Recovery.NONE,
          Limits.DEFAULT);
  @TempDir private Path scratch;

  private final List<Process> processes = new ArrayList<>();

  @Test
  void agent() throws Exception {
    Figures ready = new Figures();
    Figures bareJvm = new Figures();
    try (BareJob job = new BareJob(plan, scratch)) {
      job.startCoordinator();
      nextReport(job);
      for (int number = 0; number < AGENTS; number++) {
        ProcessBuilder agent = job.agent(number);
        long start = System.nanoTime();
        processes.add(job.start(agent).process);
        while (!nextReport(job).workers().get(number).joined()) {}
        ready.add((System.nanoTime() - start) / 1e6);
        Thread.sleep(500);
        start = System.nanoTime();
        Command.run(
            new ProcessBuilder(
                BareJob.RUNTIME.command(Program.AGENT).stream()
                    .map(word -> word.endsWith("Main") ? "-version" : word)
                    .toList()));
        bareJvm.add((System.nanoTime() - start) / 1e6);
      }
      ready.print("agent: ready", "ms");
      bareJvm.print("agent: java -version (limit)", "ms");
      printIdleCosts();
    }
  }

  private void printIdleCosts() throws Exception {
    Thread.sleep(2000);
    List<Long> before = processes.stream().map(AgentBenchmark::cpuNanos).toList();
    Thread.sleep(IDLE_TIME);
    Figures cpu = new Figures();
    Figures resident = new Figures();
    for (int i = 0; i < AGENTS; i++) {
      cpu.add(100.0 * (cpuNanos(processes.get(i)) - before.get(i)) / IDLE_TIME.toNanos());
      String status = Files.readString(Path.of("/proc/" + processes.get(i).pid() + "/status"));
      resident.add(Long.parseLong(status.replaceAll("(?s).*VmRSS:\\s+(\\d+).*", "$1")) / 1024.0);
    }
    resident.print("agent: resident, with a rank", "MiB");
    cpu.print("agent: idle CPU", "%");
  }

  private static long cpuNanos(Process process) {
    long sum = 0;
    for (File thread : new File("/proc/" + process.pid() + "/task").listFiles()) {
      try {
        sum +=
            Long.parseLong(
                Files.readString(thread.toPath().resolve("schedstat")).split(" ", -1)[0]);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return sum;
  }

  private static ToManager.Report nextReport(BareJob job) throws InterruptedException {
    return requireNonNull(job.reports.poll(30, TimeUnit.SECONDS), "the coordinator is silent");
  }
}
