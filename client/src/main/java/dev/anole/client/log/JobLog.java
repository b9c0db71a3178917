package dev.anole.client.log;

import dev.anole.client.Patience;
import dev.anole.client.Problem;
import dev.anole.client.Progress;
import dev.anole.client.job.Doors;
import dev.anole.client.job.JobState;
import dev.anole.client.job.Jobs;
import dev.anole.client.log.LogSources.Launcher;
import dev.anole.crds.JobNames;
import dev.anole.crds.MpiJob;
import dev.anole.protocol.door.Door;
import dev.anole.protocol.door.LogEntry;
import dev.anole.protocol.door.RankName;
import dev.anole.protocol.files.Transfer;
import dev.anole.protocol.files.Trouble;
import dev.anole.protocol.link.Conduit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a job's log once and in order, from wherever each part of it is: the running launcher, the
 * store, or an ended launcher's pod. What none of them has is marked as a gap.
 */
public final class JobLog {
  /** Of lines from a pod's log that its index does not reach. */
  public static final RankName UNKNOWN_AUTHOR = new RankName(0, -3, RankName.NOBODY);

  /** What it says that it waits for, after each failed try. */
  public static final String RECONNECTING = "reconnecting";

  /** Long enough for a Wi-Fi to come back, or for a dead launcher to be replaced. */
  private static final Duration RECONNECT_FOR = Duration.ofSeconds(60);

  /** Without following, the user is waiting for an answer. */
  private static final Duration RETRY_FOR = Duration.ofSeconds(10);

  /** Takes the entries. It should throw an unchecked exception to stop the reading. */
  public interface Sink {
    /** Reading could be resumed at {@code after}. */
    void accept(LogEntry entry, Position after);
  }

  private final LogSources sources;
  private final Progress progress;
  private Position position;
  private @Nullable Patience failing;
  private boolean ended;
  private boolean doorGivenUp;
  private boolean whole = true;
  private boolean tailOnly;

  public JobLog(Jobs jobs, MpiJob job, Position from, Progress progress) {
    this(new ClusterSources(new Doors(jobs, job), progress), from, progress);
  }

  JobLog(LogSources sources, Position from, Progress progress) {
    this.sources = sources;
    this.position = from;
    this.progress = progress;
  }

  /** Reads what there is now. */
  public JobState read(Sink sink) throws InterruptedException {
    return read(false, sink);
  }

  /** Reads on until the job has ended, and returns it as it then is. */
  public JobState follow(Sink sink) throws InterruptedException {
    return read(true, sink);
  }

  /** Where another reader can go on. */
  public Position position() {
    return position;
  }

  /**
   * For a reader that keeps only a log's end: if a running launcher has dropped the start of what
   * is to be read, that is marked as a gap and not sought in the store.
   */
  public JobLog fromTheTail() {
    tailOnly = true;
    return this;
  }

  /** False if a gap stands for a log that the cluster still has, and a later try may get. */
  public boolean hasReadAllThereIs() {
    return whole;
  }

  private JobState read(boolean follow, Sink sink) throws InterruptedException {
    Patience idle = new Patience();
    while (true) {
      Position before = position;
      try {
        JobState state = sources.state();
        ended = state.hasEnded();
        boolean allRead = readAvailable(state, follow, sink);
        failing = null;
        if (!follow || (allRead && state.hasEnded())) {
          return state;
        }
      } catch (Transfer.Refusal | Conduit.VersionMismatch e) {
        throw Problem.failed("cannot read the log: " + e.getMessage());
      } catch (IOException e) {
        tolerate(
            new Problem(Problem.Kind.UNREACHABLE, "cannot read the log: " + Trouble.describe(e), e),
            follow);
      } catch (Problem e) {
        tolerate(e, follow);
      }
      if (!position.equals(before)) {
        idle.restart();
      }
      idle.pause();
    }
  }

  private void tolerate(Problem problem, boolean follow) {
    failing = failing == null ? new Patience() : failing;
    // The pod of an ended job may seem to run for minutes if its node has died.
    if (ended && !doorGivenUp && failing.hasLasted(RETRY_FOR.dividedBy(2))) {
      doorGivenUp = true;
      failing.restart();
    }
    if (problem.kind() != Problem.Kind.UNREACHABLE
        || failing.hasLasted(follow ? RECONNECT_FOR : RETRY_FOR)) {
      throw problem;
    }
    progress.waiting(RECONNECTING);
  }

  /** Returns whether every launcher so far has been read to its end. */
  private boolean readAvailable(JobState state, boolean follow, Sink sink)
      throws IOException, InterruptedException {
    for (int epoch = position.nextEpoch(); epoch <= state.epoch(); epoch = position.nextEpoch()) {
      Launcher launcher = sources.launcher(epoch);
      boolean latest = epoch == state.epoch();
      // A quick job may end before the kubelet has reported that its launcher ever ran.
      if (latest && launcher == Launcher.PENDING && state.hasEnded() && hasRun(state)) {
        if (!doorGivenUp) {
          throw new IOException("its launcher's pod is still said to be pending");
        }
        launcher = epoch == 1 ? Launcher.ENDED : launcher;
      }
      if (latest && launcher == Launcher.RUNNING && !doorGivenUp) {
        sources.readLauncher(epoch, position.cursor(), follow, new FromLauncher(sink, follow));
        if (!follow) {
          return false;
        }
      } else if (latest && state.isActive() && (follow || launcher != Launcher.ENDED)) {
        return false; // It has yet to start, or the operator has yet to say what became of it.
      } else if (!readRunningStore(sink) && launcher != Launcher.PENDING) {
        readEnded(state, epoch, sink);
      } else if (!latest && launcher == Launcher.ENDED && position.nextEpoch() <= epoch) {
        readEnded(
            state, epoch,
            sink); // A launcher that crashed may not have sent the store its last lines.
      }
      if (position.nextEpoch() <= epoch) {
        position = Position.endOf(epoch);
      }
    }
    return true;
  }

  private boolean readRunningStore(Sink sink) throws IOException, InterruptedException {
    boolean running = sources.isStoreRunning();
    if (running) {
      sources.readStore(position.cursor(), new InOrder(sink));
    }
    return running;
  }

  /** The launcher's pod answers sooner than a store that must be started, but may know less. */
  private void readEnded(JobState state, int epoch, Sink sink)
      throws IOException, InterruptedException {
    Position from = position.in(epoch);
    Path file = Files.createTempFile("anole-", ".log");
    try {
      Optional<PodLog> log = Optional.empty();
      try {
        log = sources.podLog(epoch, file);
      } catch (IOException e) {
        if (!state.hasLastingStore() && failing == null) {
          throw e; // It gets a second try.
        }
        whole &= state.hasLastingStore();
      }
      boolean hasRun = hasRun(state);
      if (hasRun && state.hasLastingStore() && !(log.isPresent() && log.get().hasAllAfter(from))) {
        sources.readStore(position.cursor(), new InOrder(sink));
      } else if (log.isPresent()) {
        log.get().replay(from, entry -> pass(entry, sink));
      } else if (hasRun || from.line() > 0) {
        pass(
            LogEntry.gap(
                from.cursor(),
                from.line(),
                "the pod "
                    + JobNames.launcher(state.name(), epoch)
                    + " is gone or out of reach, with its log"),
            sink);
      }
    } finally {
      Files.delete(file);
    }
  }

  private static boolean hasRun(JobState state) {
    return state.hasStartedRanks() || !state.timeline().turns().isEmpty();
  }

  private void pass(LogEntry entry, Sink sink) {
    position = position.after(entry);
    sink.accept(entry, position);
  }

  private class InOrder implements Door.LogReader {
    final Sink sink;

    InOrder(Sink sink) {
      this.sink = sink;
    }

    @Override
    public void read(LogEntry entry) throws IOException {
      if (entry.at().compareTo(position.cursor()) > 0) {
        failing = null;
        pass(entry, sink);
      }
    }

    @Override
    public void caughtUp(boolean ended) {}
  }

  /** A launcher keeps only its latest entries. The store may have those before them. */
  private final class FromLauncher extends InOrder {
    private final boolean follow;

    FromLauncher(Sink sink, boolean follow) {
      super(sink);
      this.follow = follow;
    }

    @Override
    public void caughtUp(boolean ended) {
      if (follow) {
        failing = null;
      }
    }

    @Override
    public void read(LogEntry entry) throws IOException {
      try {
        boolean wanted = !tailOnly || !position.equals(Position.START);
        if (wanted && entry.isGap() && entry.at().compareTo(position.cursor()) > 0) {
          readRunningStore(sink);
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new java.io.InterruptedIOException("interrupted");
      }
      super.read(entry);
    }
  }
}
