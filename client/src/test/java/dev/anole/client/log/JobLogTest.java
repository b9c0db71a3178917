package dev.anole.client.log;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.client.Progress;
import dev.anole.client.TestJobs;
import dev.anole.client.job.JobState;
import dev.anole.protocol.door.Door;
import dev.anole.protocol.door.LogEntry;
import dev.anole.protocol.door.LogEntry.Cursor;
import dev.anole.protocol.door.LogIndex;
import dev.anole.protocol.door.RankName;
import dev.anole.protocol.link.Bytes;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class JobLogTest {
  private static final JobState RUNNING = TestJobs.state("Running", 1, "");

  private final Sources sources = new Sources();
  private final StringBuilder shown = new StringBuilder();
  private Position reached = Position.START;

  /** A job whose first launcher's door gives some entries, and then breaks as the job ends. */
  private static final class Sources implements LogSources {
    final List<LogEntry> entries = new ArrayList<>();
    JobState state = RUNNING;
    JobState end = TestJobs.state("Succeeded", 1, "exitCode: 0");
    int breakAfter;
    int forgotten;
    int refusals;
    int linesDropped;
    int stalePodStatuses;
    boolean storeRunning;
    boolean indexed = true;
    boolean podGone;

    void add(int epoch, int rank, String text) {
      List<LogEntry> own = of(epoch);
      long line =
          (own.isEmpty() ? 0 : own.getLast().line())
              + text.chars().filter(letter -> letter == '\n').count();
      entries.add(
          new LogEntry(
              new Cursor(epoch, own.size() + 1),
              line,
              new RankName(0, rank, rank),
              false,
              Bytes.of(text)));
    }

    List<LogEntry> of(int epoch) {
      return entries.stream().filter(entry -> entry.at().epoch() == epoch).toList();
    }

    @Override
    public JobState state() {
      return state;
    }

    @Override
    public Launcher launcher(int epoch) {
      if (stalePodStatuses-- > 0) {
        return Launcher.PENDING;
      }
      return !state.hasEnded()
          ? Launcher.RUNNING
          : podGone && epoch == 1 ? Launcher.GONE : Launcher.ENDED;
    }

    @Override
    public void readLauncher(int epoch, Cursor after, boolean toTheEnd, Door.LogReader reader)
        throws IOException {
      state = end;
      if (forgotten > 0) {
        reader.read(
            LogEntry.gap(
                entries.get(forgotten - 1).at(), entries.get(forgotten - 1).line(), "too old"));
      }
      for (LogEntry entry : entries.subList(forgotten, breakAfter)) {
        reader.read(entry);
      }
      throw new EOFException();
    }

    @Override
    public boolean isStoreRunning() {
      return storeRunning;
    }

    @Override
    public void readStore(Cursor after, Door.LogReader reader) throws IOException {
      for (LogEntry entry : entries) {
        reader.read(entry);
      }
    }

    @Override
    public Optional<PodLog> podLog(int epoch, Path file) throws IOException {
      if (launcher(epoch) == Launcher.GONE) {
        return Optional.empty();
      }
      if (refusals-- > 0) {
        throw new IOException("the kubelet is busy");
      }
      List<LogEntry> own = of(epoch);
      Files.writeString(file, text(own).replaceFirst("(.*\n){" + linesDropped + "}", ""));
      List<LogIndex.Run> runs = new ArrayList<>();
      long lines = 0;
      for (LogEntry entry : own) {
        runs.add(new LogIndex.Run(entry.author(), false, (int) (entry.line() - lines)));
        lines = entry.line();
      }
      runs.removeIf(run -> run.lines() == 0);
      return Optional.of(
          new PodLog(file, indexed ? Optional.of(new LogIndex(lines, runs)) : Optional.empty()));
    }
  }

  private static String text(List<LogEntry> entries) {
    return entries.stream().map(entry -> entry.text().text()).collect(joining());
  }

  private void show(LogEntry entry, Position after) {
    shown.append(entry.isGap() ? "GAP\n" : entry.text().text());
    reached = after;
  }

  private String follow(JobLog.Sink sink) throws InterruptedException {
    assertThat(new JobLog(sources, reached, Progress.NONE).follow(sink).exitCode()).contains(0);
    return shown.toString();
  }

  private void addLines(int count) {
    IntStream.rangeClosed(1, count).forEach(line -> sources.add(1, line % 2, line + "\n"));
  }

  static IntStream seeds() {
    return IntStream.range(0, 24);
  }

  @ParameterizedTest
  @org.junit.jupiter.params.provider.MethodSource("seeds")
  void whereverTheDoorBreaksNothingIsLostOrDoubled(int seed) throws InterruptedException {
    Random random = new Random(seed * 7919L);
    int epochs = 1 + seed % 2;
    for (int epoch = 1; epoch <= epochs; epoch++) {
      for (int i = 0; i < 12; i++) {
        sources.add(
            epoch,
            0,
            epoch + "." + i + List.of("\n", "\nmore\n", "? ", "\nname? ").get(random.nextInt(4)));
      }
    }
    sources.end = TestJobs.state("Succeeded", epochs, "exitCode: 0");
    sources.breakAfter = random.nextInt(13);
    sources.storeRunning = seed % 3 == 0;
    sources.indexed = random.nextBoolean();

    assertThat(follow(this::show)).isEqualTo(text(sources.entries));
  }

  @Test
  void theStoreFillsInWhatALauncherHasForgotten() throws InterruptedException {
    addLines(5);
    sources.forgotten = 3;
    sources.breakAfter = 5;
    sources.storeRunning = true;
    assertThat(follow(this::show)).isEqualTo("1\n2\n3\n4\n5\n");
  }

  @Test
  void withoutAStoreWhatIsForgottenIsMarked() throws InterruptedException {
    addLines(5);
    sources.forgotten = 3;
    sources.breakAfter = 4;
    assertThat(follow(this::show)).isEqualTo("GAP\n4\n5\n");
  }

  @ParameterizedTest
  @CsvSource({"1, true, 1 2 3 4 5", "3, true, 1 2 GAP 4 5", "1, false, 1 2 GAP"})
  void aPodLogThatHasLostItsStartIsNeverMiscounted(int dropped, boolean indexed, String lines)
      throws InterruptedException {
    addLines(5);
    sources.breakAfter = 2;
    sources.linesDropped = dropped;
    sources.indexed = indexed;
    assertThat(follow(this::show)).isEqualTo(lines.replace(' ', '\n') + "\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "exitCode: 0 | 1 GAP next",
        "exitCode: 0, store: {claimName: c, folder: f} | 1 2 3 next"
      })
  void aLauncherThatIsGoneLeavesAGapUnlessThereIsAStore(String status, String lines)
      throws InterruptedException {
    addLines(3);
    sources.add(2, 0, "next\n");
    sources.end = TestJobs.state("Succeeded", 2, status);
    sources.breakAfter = 1;
    sources.podGone = true;
    assertThat(follow(this::show)).isEqualTo(lines.replace(' ', '\n') + "\n");
  }

  @ParameterizedTest
  @CsvSource({"true, 1 3 5", "false, 1 GAP"})
  void aPodLogIsFilteredByRankAsFarAsItsIndexKnows(boolean indexed, String lines)
      throws InterruptedException {
    addLines(5);
    sources.breakAfter = 2;
    sources.indexed = indexed;
    assertThat(follow(new RankFilter(List.of("1"), this::show)))
        .isEqualTo(lines.replace(' ', '\n') + "\n");
  }

  @ParameterizedTest
  @CsvSource({"1, true, 1 2", "2, false, GAP"})
  void aPodLogThatIsRefusedIsTriedAgainAndThenKnownToBeMissing(
      int refusals, boolean whole, String lines) throws InterruptedException {
    addLines(2);
    sources.state = sources.end;
    sources.refusals = refusals;
    JobLog log = new JobLog(sources, reached, Progress.NONE);
    log.read(this::show);
    assertThat(shown).hasToString(lines.replace(' ', '\n') + "\n");
    assertThat(log.hasReadAllThereIs()).isEqualTo(whole);
  }

  @Test
  void aJobThatEndsBeforeItsPodIsSaidToRunStillHasItsLog() throws InterruptedException {
    addLines(2);
    sources.state = sources.end;
    sources.stalePodStatuses = 2;
    assertThat(follow(this::show)).isEqualTo("1\n2\n");
  }

  @Test
  void aReaderOfTheTailDoesNotFetchTheStartFromTheStore() throws InterruptedException {
    addLines(5);
    sources.forgotten = 3;
    sources.breakAfter = 5;
    sources.storeRunning = true;
    new JobLog(sources, reached, Progress.NONE).fromTheTail().follow(this::show);
    assertThat(shown).hasToString("GAP\n4\n5\n");
  }

  @Test
  void aTailCountsLinesAndNotEntries() {
    sources.add(1, 0, "1\n2\n3\n");
    sources.add(1, 0, "4\n");
    Tail tail = new Tail(2, this::show);
    sources.entries.forEach(entry -> tail.accept(entry, reached));
    tail.release();
    assertThat(shown).hasToString("3\n4\n");
  }
}
