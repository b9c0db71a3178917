package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Toolchain;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The toolchain images, under the restricted Pod Security level. */
@Tag("thorough")
class ToolchainTest {
  private static final String LANGUAGES = "e2e/programs/languages/";

  private final Namespace namespace = new Namespace("restricted");

  @AfterEach
  void removeNamespace() {
    namespace.close();
  }

  private ClusterJob submit(Toolchain toolchain, String script, String moreSpec) {
    return namespace.submit(
        "job",
        "image: '%s', workers: 2, slotsPerWorker: 2, script: %s%s"
            .formatted(toolchain.image, Toolchain.quoted(script), moreSpec));
  }

  @ParameterizedTest
  @EnumSource
  void compilesAndRunsEveryLanguage(Toolchain toolchain) {
    String script =
        """
        prefix=MPI_${MPI_DEFAULT_FLAVOUR^^}_PATH
        PATH=${!prefix}/bin:$PATH
        mpicc -o c hello.c
        mpicxx -o cpp sum.cpp
        mpifort -o f08 sum08.f90
        mpif90 -o f90 sum.f90
        mpif77 -o f77 sum.f
        for program in c cpp f08 f90 f77; do mpirun ./$program; done
        mpi-start python3 sum.py
        """;
    String files =
        Toolchain.sandbox(
            "examples/hello/hello.c",
            LANGUAGES + "sum.cpp",
            LANGUAGES + "sum08.f90",
            LANGUAGES + "sum.f90",
            LANGUAGES + "sum.f",
            LANGUAGES + "sum.py");
    ClusterJob job = submit(toolchain, script, files);
    assertThat(job.follow().awaitAll())
        .containsSubsequence(
            "hello from rank 3 of 4 on job-worker-1",
            "C++ 6",
            "mpi_f08 6",
            "use mpi 6",
            "mpif.h 6",
            "Python 6");
    job.awaitEnd("Succeeded");
  }

  @Test
  void anImageWithNoToolsGetsMpirunAndBacktracesFromTheRuntime() {
    String hang = "from mpi4py import MPI; MPI.COMM_WORLD.recv()";
    String spec =
        ", workers: 2, stallTimeout: 5s, template: {spec: {securityContext: {runAsUser: 1234}}}, script: ";
    ClusterJob job =
        namespace.submit(
            "job",
            ClusterJob.FOREIGN + spec + Toolchain.quoted("mpirun python3 -c '" + hang + "'"));
    assertThat(job.follow().awaitAll()).contains("ranks 0-1: in MPI_Mprobe");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mpicxx -g -O2 sum.cpp; mpirun ./a.out hang   | solver::Ring::wait(int) at sum.cpp:8
          mpifort -g -O2 sum08.f90; mpirun ./a.out hang | ranks 0-3: in MPI_Recv at sum08.f90:9
          mpirun python3 sum.py hang                   | ranks 0-3: in MPI_Mprobe (no source line: Python
          """)
  void aStalledJobShowsWhereItStands(String script, String place) {
    String files =
        Toolchain.sandbox(LANGUAGES + "sum.cpp", LANGUAGES + "sum08.f90", LANGUAGES + "sum.py");
    ClusterJob job = submit(Toolchain.OPENMPI, script, ", stallTimeout: 8s" + files);
    assertThat(job.follow().awaitAll()).contains(place);
    assertThat(job.awaitEnd("Failed").path("exitCode").asInt()).isEqualTo(124);
  }
}
