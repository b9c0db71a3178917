package dev.anole.protocol.door;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.protocol.door.Backtrace.Frame;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StackGroupTest {
  private static final Frame START = new Frame("_start", "", 0, "/job/solver");

  private static Frame mpi(String function) {
    return new Frame(function, "", 0, "/opt/mpi/lib/libmpi.so.40.40.7");
  }

  private static Frame user(String function, int line) {
    return new Frame(function, "solver.c", line, "/job/solver");
  }

  private static Backtrace rank(int rank, Frame... frames) {
    return new Backtrace(new RankName(0, rank, rank), "worker", List.of(frames), "");
  }

  private static List<String> report(Backtrace... backtraces) {
    return StackGroup.of(List.of(backtraces)).stream().flatMap(g -> g.lines().stream()).toList();
  }

  @Test
  void theProgressEngineSplitsNoGroupAndTheOddRankComesFirst() {
    Frame poll = new Frame("poll", "", 0, "/lib/libc.so.6");
    Frame progress = new Frame("opal_progress", "", 0, "/opt/mpi/lib/libopen-pal.so.80");
    assertThat(
            report(
                rank(4, mpi("PMPI_Barrier"), user("main", 30), START),
                rank(0, poll, progress, mpi(""), mpi("MPI_Barrier"), user("main", 30), START),
                rank(1, progress, mpi("ompi_request_wait"), mpi("PMPI_Barrier"), user("main", 30)),
                rank(3, progress, mpi("PMPI_Recv"), user("collect", 11), user("main", 28), START),
                rank(2, mpi("PMPI_Barrier"), user("main", 30), START)))
        .containsExactly(
            "rank 3: in MPI_Recv at solver.c:11",
            "  MPI_Recv (libmpi.so.40.40.7)",
            "  collect at solver.c:11",
            "  main at solver.c:28",
            "ranks 0-2,4: in MPI_Barrier at solver.c:30",
            "  MPI_Barrier (libmpi.so.40.40.7)",
            "  main at solver.c:30");
  }

  @Test
  void oneCallFromTwoPlacesMakesTwoGroups() {
    assertThat(
            StackGroup.of(
                List.of(
                    rank(0, mpi("PMPI_Recv"), user("fetch", 5), user("main", 20)),
                    rank(1, mpi("PMPI_Recv"), user("fetch", 5), user("main", 22)))))
        .hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "PMPI_Comm_dup",
        "mpi_comm_dup_",
        "PMPI_COMM_DUP",
        "mpi_comm_dup_f08_",
        "ompi_comm_dup_f"
      })
  void everyBindingGetsTheStandardsName(String symbol) {
    assertThat(report(rank(0, mpi("ompi_comm_nextcid"), mpi(symbol), user("main", 3))))
        .startsWith("rank 0: in MPI_Comm_dup at solver.c:3");
  }

  @Test
  void aStaticallyLinkedLibraryIsKnownByItsCalls() {
    Frame inner = new Frame("progress", "", 0, "/job/solver");
    Frame call = new Frame("PMPI_Wait", "", 0, "/job/solver");
    assertThat(report(rank(0, inner, call, user("mpi_setup", 8))))
        .containsExactly(
            "rank 0: in MPI_Wait at solver.c:8",
            "  MPI_Wait (solver)",
            "  mpi_setup at solver.c:8");
  }

  @Test
  void pythonShowsOnlyTheCall() {
    Frame interpreter = new Frame("_PyEval_EvalFrameDefault", "", 0, "/usr/bin/python3.12");
    assertThat(report(rank(0, mpi("PMPI_Bcast"), interpreter, interpreter, START)))
        .containsExactly(
            "rank 0: in MPI_Bcast (no source line: Python's own frames cannot be read)",
            "  MPI_Bcast (libmpi.so.40.40.7)",
            "  Python (python3.12)");
  }

  @Test
  void saysWhatIsNotKnown() {
    Frame bare = new Frame("", "", 0, "/job/solver");
    assertThat(
            report(
                new Backtrace(new RankName(0, 0, 0), "worker", List.of(), "it has ended"),
                new Backtrace(new RankName(2, 0, RankName.NOBODY), "worker", List.of(bare), ""),
                rank(1, bare, bare)))
        .containsExactly(
            "ranks 1,2.0: outside MPI (no source line: that needs a program compiled with -g)",
            "  ?? (solver)",
            "rank 0: no backtrace: it has ended");
  }
}
