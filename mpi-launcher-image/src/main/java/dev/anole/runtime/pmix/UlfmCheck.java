package dev.anole.runtime.pmix;

import dev.anole.runtime.message.Tolerance;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import dev.anole.runtime.os.ElfSymbols;
import dev.anole.runtime.os.LiveProcess;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds out whether a rank has ULFM at work, and whether it can still act on a loss.
 *
 * <p>PMIx cannot tell. A library declares its name and version only within its own process, and
 * Open MPI 5 registers the same event handlers whether or not ULFM is on. So this reads the
 * library's own switch in the rank's memory, as a debugger would. Open MPI sets it before it
 * connects, and does not have it unless it was built with ULFM.
 */
final class UlfmCheck {
  private static final String ULFM_SWITCH = "ompi_ftmpi_enabled";

  /** Every Open MPI has it. It is zero until {@code MPI_Init} is called. */
  private static final String OPEN_MPI_STATE = "ompi_mpi_state";

  /** Part of the ABI that MPICH and its derivatives share. */
  private static final String MPICH_MARK = "MPIR_Dup_fn";

  private static final int FINALIZE_STARTED = 3;

  /** Where a process keeps {@link #OPEN_MPI_STATE}. */
  private record State(LiveProcess process, long address) {}

  private final Map<Path, Map<String, Long>> symbolsByLibrary = new HashMap<>();
  private final Map<RankId, State> states = new HashMap<>();

  /**
   * Whether the rank is known to be between the start of {@code MPI_Init} and that of {@code
   * MPI_Finalize}. Under ULFM that begins with a shrink, in which a waiting rank outlives a loss
   * without a word to the program or to PMIx.
   */
  synchronized boolean isBeforeFinalize(RankId rank) {
    if (!states.containsKey(rank)) {
      of(rank);
    }
    State state = states.get(rank);
    try {
      int value = state == null ? 0 : state.process().byteAt(state.address());
      return value > 0 && value < FINALIZE_STARTED;
    } catch (IOException e) {
      return false;
    }
  }

  synchronized void forget(WorldId world) {
    states.keySet().removeIf(rank -> rank.world().equals(world));
  }

  /** A script around the program may have changed its settings, so all its processes count. */
  synchronized Tolerance of(RankId rank) {
    List<String> identity =
        List.of("PMIX_NAMESPACE=" + rank.world().namespace(), "PMIX_RANK=" + rank.rank());
    Set<Tolerance> findings = EnumSet.noneOf(Tolerance.class);
    try {
      for (LiveProcess process : LiveProcess.descendantsWith(identity)) {
        for (Map.Entry<Path, Long> library : process.mappedFiles("libmpi").entrySet()) {
          examine(rank, process, library.getKey(), library.getValue()).ifPresent(findings::add);
        }
      }
    } catch (IOException | InvalidPathException e) {
      return Tolerance.ASSUMED; // If that is wrong, the first loss ends in a restart.
    }
    return findings.size() == 1 ? findings.iterator().next() : Tolerance.ASSUMED;
  }

  private Optional<Tolerance> examine(RankId rank, LiveProcess process, Path library, long start)
      throws IOException {
    Map<String, Long> symbols = symbolsByLibrary.get(library);
    if (symbols == null) {
      symbols = ElfSymbols.find(library, Set.of(ULFM_SWITCH, OPEN_MPI_STATE, MPICH_MARK));
      symbolsByLibrary.put(library, symbols);
    }
    Long state = symbols.get(OPEN_MPI_STATE);
    Long ulfm = symbols.get(ULFM_SWITCH);
    if (state == null) {
      return symbols.containsKey(MPICH_MARK)
          ? Optional.of(Tolerance.MPICH_FAMILY)
          : Optional.empty();
    } else if (ulfm == null) {
      return Optional.of(Tolerance.ULFM_ABSENT);
    }
    // Something other than MPI_Init may be connecting, before the switch has been set.
    boolean begun = process.byteAt(start + state) != 0;
    if (begun) {
      states.put(rank, new State(process, start + state));
    }
    boolean off = begun && process.byteAt(start + ulfm) == 0;
    return Optional.of(off ? Tolerance.ULFM_OFF : Tolerance.ASSUMED);
  }
}
