package dev.anole.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Limits;
import dev.anole.protocol.plan.Recovery;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class RunCommandTest {
  private static JobPlan plan(String line) throws IOException {
    return LocalRun.local(
            ((RunCommand)
                    Anole.commandLine()
                        .parseArgs(line.split(" ", -1))
                        .subcommand()
                        .commandSpec()
                        .userObject())
                .localJobs()
                .getFirst()
                .job())
        .plan();
  }

  @Test
  void defaultsAreThoseOfAManifest() throws IOException {
    JobPlan plan = plan("run --local --workers 3 --slots 2 -- heat");
    assertThat(plan.ranks()).isEqualTo(6);
    assertThat(plan.mostWorkers()).isEqualTo(3);
    assertThat(plan.recovery()).isEqualTo(Recovery.RESTART);
    assertThat(plan.limits()).isEqualTo(Limits.DEFAULT);
  }

  @Test
  void ranksAloneDecideHowManyWorkersThereAre() throws IOException {
    assertThat(plan("run --local -np 5 --slots 2 heat").pools().getFirst().workers()).isEqualTo(3);
  }

  @Test
  void optionsAfterTheProgramAreItsOwn() throws IOException {
    assertThat(plan("run --local heat --workers 9 @file").pools().getFirst().command())
        .containsExactly("heat", "--workers", "9", "@file");
  }

  @ParameterizedTest
  @CsvSource({
    "run --local --workers 0 x, workers must be from 1",
    "run --local --workers 2 -np 3 x, ranks must be from 1 to 2",
    "run --local --workers 2 --max-workers 1 x, maxWorkers must be from 2",
    "run --local --workers 300 x, at most 256 workers",
    "run --local --recovery maybe x, --recovery",
    "run --local --worker-lease soon x, such as 30s",
    "run --local --worker-lease 10ms x, at least 1s",
    "run --local --wrokers 2 x, --wrokers",
    "run --local, PROGRAM",
    "run --local -n 4 x, write -np N",
    "run --local --compile-flags -fopenmp x, --compile-flags needs a source file",
    "run --local -f job.yaml --workers 2, --workers does not go with -f",
    "run --local -f job.yaml heat, PROGRAM does not go with -f",
    "run --local absent.c, absent.c does not exist",
    "run --local --input absent.dat x, absent.dat: no such file",
    "run --local --output-files ../x x, inside the job's folder",
    "run --local --name Big_Job x, lower-case"
  })
  void badInputIsNamedAndNothingStarts(String line, String message) {
    StringWriter errors = new StringWriter();
    int code = Anole.commandLine().setErr(new PrintWriter(errors)).execute(line.split(" ", -1));
    assertThat(errors.toString()).contains(message);
    assertThat(code).isEqualTo(CommandLine.ExitCode.USAGE);
  }
}
