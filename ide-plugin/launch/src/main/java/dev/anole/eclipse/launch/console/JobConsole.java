package dev.anole.eclipse.launch.console;

import dev.anole.eclipse.launch.Ui;
import dev.anole.eclipse.launch.links.SourceLink;
import dev.anole.eclipse.launch.links.SourceOpener;
import dev.anole.protocol.door.LogEntry;
import dev.anole.protocol.door.RankName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.console.ConsolePlugin;
import org.eclipse.ui.console.IConsole;
import org.eclipse.ui.console.IConsoleDocumentPartitioner;
import org.eclipse.ui.console.IConsoleManager;
import org.eclipse.ui.console.IConsoleView;
import org.eclipse.ui.console.IHyperlink;
import org.eclipse.ui.console.IPatternMatchListener;
import org.eclipse.ui.console.TextConsole;
import org.eclipse.ui.part.IPageBookViewPage;
import org.jspecify.annotations.Nullable;

/** A job's console. Any thread may write to it, at any speed; the display follows as it can. */
public final class JobConsole extends TextConsole {
  public static final String TYPE = "dev.anole.eclipse.launch.console";

  private static final int MILLIS_BETWEEN_UPDATES = 50;
  private static final int MILLIS_WHILE_CATCHING_UP = 10;

  private final String job;
  private final String place;
  private final SourceOpener sources;
  private final AtomicBoolean updateIsDue = new AtomicBoolean();
  private final Transcript transcript = new Transcript(this::changed);
  private final LineAssembler assembler = new LineAssembler(transcript);
  private final ConsoleStatus status = new ConsoleStatus(this::changed);
  private final DocumentMirror mirror = new DocumentMirror(transcript, getDocument());
  private final LineStyles styles = new LineStyles(getDocument(), mirror);
  private final List<String> lastWords = new ArrayList<>();
  private final List<Runnable> whenClosed = new CopyOnWriteArrayList<>();
  private final List<JobConsolePage> pages = new ArrayList<>();
  private volatile Runnable terminator = () -> {};
  private volatile @Nullable TypedInput input;
  private volatile boolean launched;

  /** {@code place} says where the job runs, as in "on this machine". */
  public JobConsole(String job, String place, SourceOpener sources) {
    super(job, TYPE, Ui.icon("job"), true);
    this.job = job;
    this.place = place;
    this.sources = sources;
    getDocument().setDocumentPartitioner(styles);
    matcherFinished(); // Takes Eclipse's pattern matcher off the document.
    setName(title());
  }

  /** Brings it into sight, without taking the focus. */
  public void show() {
    manager().addConsoles(new IConsole[] {this});
    manager().showConsoleView(this);
    changed();
  }

  public void remove() {
    manager().removeConsoles(new IConsole[] {this});
  }

  public void write(LogEntry entry) {
    assembler.write(entry);
  }

  /** A remark of the plug-in's own. */
  public void say(String sentence) {
    assembler.add(Line.Kind.NOTE, LineAssembler.ANOLE_PREFIX + sentence);
  }

  /** If the job has ended, this comes after its log's last line, which may be on its way. */
  public void sayLastIfEnded(String sentence) {
    synchronized (lastWords) {
      if (status.hasLogEnded() || !status.hasEnded()) {
        say(sentence);
      } else {
        lastWords.add(sentence);
      }
    }
  }

  public void endLog() {
    synchronized (lastWords) {
      lastWords.forEach(this::say);
      lastWords.clear();
      status.endLog();
    }
  }

  public ConsoleStatus status() {
    return status;
  }

  /** The labels are those of {@link RankName#label}; none stand for all. */
  public void showRanks(Set<String> labels) {
    Ui.later(
        () -> {
          if (!labels.equals(mirror.labels())) {
            mirror.filter(Set.copyOf(labels));
            changed();
          }
        });
  }

  /** What the Terminate button runs, on the UI thread. */
  public void onTerminate(Runnable action) {
    terminator = action;
  }

  public void onClose(Runnable action) {
    whenClosed.add(action);
  }

  /** While its launch goes on, it can be terminated and not removed. */
  public void setLaunched(boolean goesOn) {
    launched = goesOn;
    changed();
  }

  /** Offers a field to type in, until the input or the job ends. */
  public void offerInput(@Nullable TypedInput typed) {
    input = typed;
    changed();
  }

  boolean takesInput() {
    return input != null && !status.hasEnded();
  }

  void type(String line) {
    TypedInput open = input;
    if (open != null) {
      assembler.add(Line.Kind.TYPED, line);
      open.type(line);
    }
  }

  void endInput() {
    TypedInput open = input;
    if (open != null) {
      say("the input ends here");
      offerInput(null);
      open.end();
    }
  }

  boolean canTerminate() {
    return launched || !status.hasEnded();
  }

  void terminate() {
    terminator.run();
  }

  boolean canRemove() {
    return !launched;
  }

  Set<String> ranks() {
    return mirror.labels();
  }

  List<String> ranksSeen() {
    return transcript.authors().stream()
        .map(RankName::label)
        .distinct()
        .sorted(RankChoice.ORDER)
        .toList();
  }

  /** The text above the log. For the UI thread. */
  public String notice() {
    return status.text(transcript.hasOutput(), transcript.dropped(), mirror.labels());
  }

  /** Its pages, which add and remove themselves on the UI thread. */
  List<JobConsolePage> pages() {
    return pages;
  }

  private String title() {
    return job + " [" + status.state() + "] " + place;
  }

  private void changed() {
    updateIn(MILLIS_BETWEEN_UPDATES);
  }

  private void updateIn(int millis) {
    if (!updateIsDue.get() && updateIsDue.compareAndSet(false, true)) {
      Ui.later(() -> Display.getCurrent().timerExec(millis, this::update));
    }
  }

  private void update() {
    updateIsDue.set(false);
    if (mirror.step()) {
      updateIn(MILLIS_WHILE_CATCHING_UP);
    }
    setName(title());
    pages.forEach(JobConsolePage::update);
  }

  @Override
  public @Nullable IHyperlink getHyperlink(int offset) {
    Optional<IHyperlink> link =
        styles.locationAt(offset).map(found -> new SourceLink(sources, found.path(), found.line()));
    return link.orElse(null);
  }

  /** Other plug-ins' patterns would be run over every line of a flood. */
  @Override
  public void addPatternMatchListener(IPatternMatchListener listener) {}

  @Override
  public void clearConsole() {
    transcript.clear();
  }

  @Override
  public IPageBookViewPage createPage(IConsoleView view) {
    return new JobConsolePage(this, view);
  }

  @Override
  protected IConsoleDocumentPartitioner getPartitioner() {
    return styles;
  }

  @Override
  protected void dispose() {
    super.dispose();
    whenClosed.forEach(Runnable::run);
    transcript.clear();
  }

  private static IConsoleManager manager() {
    return ConsolePlugin.getDefault().getConsoleManager();
  }
}
