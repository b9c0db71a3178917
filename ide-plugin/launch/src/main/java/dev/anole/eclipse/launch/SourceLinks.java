package dev.anole.eclipse.launch;

import dev.anole.eclipse.core.JobHandle;
import dev.anole.eclipse.launch.links.JobSources;
import dev.anole.eclipse.launch.links.SourceLink;
import dev.anole.eclipse.launch.links.SourceLocation;
import dev.anole.eclipse.launch.links.SourceOpener;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.ui.console.IPatternMatchListener;
import org.eclipse.ui.console.PatternMatchEvent;
import org.eclipse.ui.console.TextConsole;
import org.jspecify.annotations.Nullable;

/** Leads from the paths that compilers and stack frames print to the workspace's files. */
public final class SourceLinks {
  private SourceLinks() {}

  /** Returns at once, and searches in the background. */
  public static void open(JobHandle job, String path, int line) {
    opener(job).open(path, line);
  }

  /** Makes every {@code file:line} a link, in a console that holds no great amount of text. */
  public static void link(TextConsole console, JobHandle job) {
    console.addPatternMatchListener(new Linker(console, opener(job)));
  }

  static SourceOpener opener(JobHandle job) {
    return new SourceOpener(() -> Origin.of(job).map(Origin::sources).orElse(JobSources.UNKNOWN));
  }

  private record Linker(TextConsole console, SourceOpener sources)
      implements IPatternMatchListener {
    @Override
    public void matchFound(PatternMatchEvent line) {
      try {
        String text = console.getDocument().get(line.getOffset(), line.getLength());
        for (SourceLocation found : SourceLocation.in(text)) {
          console.addHyperlink(
              new SourceLink(sources, found.path(), found.line()),
              line.getOffset() + found.start(),
              found.end() - found.start());
        }
      } catch (BadLocationException cleared) {
        // The line is gone.
      }
    }

    @Override
    public String getPattern() {
      return ".+";
    }

    @Override
    public int getCompilerFlags() {
      return 0;
    }

    @Override
    public @Nullable String getLineQualifier() {
      return null;
    }

    @Override
    public void connect(TextConsole unused) {}

    @Override
    public void disconnect() {}
  }
}
