package dev.anole.eclipse.editor.problems;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.anole.client.files.Rechecker;
import dev.anole.crds.Site;
import dev.anole.crds.formats.ReadOptions;
import dev.anole.crds.formats.Source;
import dev.anole.eclipse.core.Tasks;
import dev.anole.eclipse.editor.JobEditor;
import dev.anole.eclipse.editor.text.Finding;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.core.filebuffers.FileBuffers;
import org.eclipse.core.filebuffers.ITextFileBuffer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.content.IContentType;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IDocumentListener;
import org.eclipse.ui.PlatformUI;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the problems of one file true: to its document while an editor has it, and to the saved
 * file otherwise.
 */
public final class FileCheck extends Job {
  private static final long QUIET_MILLIS = 250;

  private final Path location;
  private final ProblemDisplay display;
  private final Rechecker rechecker;
  private final List<Runnable> editors = new CopyOnWriteArrayList<>();
  private final IDocumentListener typing =
      new IDocumentListener() {
        @Override
        public void documentAboutToBeChanged(DocumentEvent event) {}

        @Override
        public void documentChanged(DocumentEvent event) {
          displaced.set(true);
          soon();
        }
      };

  /** Edits move and delete what is displayed, even if they end in the same text. */
  private final AtomicBoolean displaced = new AtomicBoolean(true);

  private volatile @Nullable IDocument document;
  private volatile Report report = Report.NONE;

  FileCheck(Path location, ProblemDisplay display) {
    super("Checking " + location.getFileName());
    this.location = location;
    this.display = display;
    rechecker = new Rechecker(location, ReadOptions.of(Site.DEFAULT));
    setSystem(true);
  }

  public Report report() {
    return report;
  }

  ProblemDisplay display() {
    return display;
  }

  boolean isOpen() {
    return !editors.isEmpty();
  }

  /** {@code onReport} is called off the UI thread. */
  void open(IDocument opened, Runnable onReport) {
    editors.add(onReport);
    document = opened;
    opened.addDocumentListener(typing);
    displaced.set(true);
    schedule();
  }

  public void close(Runnable onReport) {
    IDocument closed = document;
    if (editors.remove(onReport) && editors.isEmpty() && closed != null) {
      closed.removeDocumentListener(typing);
      document = null;
      displaced.set(true);
      soon();
    }
  }

  /** Checks once things have been quiet for a moment. */
  public void soon() {
    cancel();
    if (!PlatformUI.getWorkbench().isClosing()) {
      schedule(QUIET_MILLIS);
    }
  }

  /** Also reads the sandbox again, which may have changed without Eclipse's knowledge. */
  public void afresh() {
    changed(List.of(Source.folderOf(location)));
  }

  void changed(List<Path> paths) {
    paths.forEach(rechecker::changed);
    soon();
  }

  @Override
  public boolean belongsTo(Object family) {
    return Tasks.FAMILY.equals(family);
  }

  @Override
  protected IStatus run(IProgressMonitor monitor) {
    try {
      IDocument open = document;
      Optional<Report> checked = open == null ? checkSaved() : Optional.of(check(open));
      if (monitor.isCanceled()) {
        return Status.CANCEL_STATUS;
      }
      Report latest = checked.orElse(Report.NONE);
      if (displaced.getAndSet(false) || !latest.equals(report)) {
        display.show(latest);
        report = open == null && latest.findings().isEmpty() ? Report.NONE : latest;
        editors.forEach(Runnable::run);
      }
      if (checked.isEmpty()) {
        FileChecks.forget(this);
      }
      return Status.OK_STATUS;
    } catch (CoreException e) {
      // It is no failure if the file has just been deleted, or its project closed.
      return display.file().filter(IFile::isAccessible).isPresent()
          ? e.getStatus()
          : Status.OK_STATUS;
    }
  }

  private Report check(IDocument open) throws CoreException {
    String text = open.get();
    ITextFileBuffer buffer = FileBuffers.getTextFileBufferManager().getTextFileBuffer(open);
    // A buffer remembers the encoding from when it was read, and saving may have changed that.
    Optional<IFile> file = display.file();
    String encoding =
        file.isPresent() ? file.get().getCharset() : buffer == null ? null : buffer.getEncoding();
    return check(text, text.getBytes(charset(encoding)));
  }

  /** Empty if there is nothing to follow any more. */
  private Optional<Report> checkSaved() throws CoreException {
    IFile file = display.file().filter(IFile::isAccessible).orElse(null);
    if (file == null) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(location)) {
      byte[] content = in.readNBytes(Source.MOST_BYTES + 1);
      IContentType type =
          Platform.getContentTypeManager()
              .findContentTypeFor(new ByteArrayInputStream(content), file.getName());
      if (type == null || !type.getId().startsWith(JobEditor.BUNDLE)) {
        return Optional.empty();
      }
      // A document has no byte-order mark.
      return Optional.of(
          check(
              new String(content, charset(file.getCharset())).replaceFirst("^\uFEFF", ""),
              content));
    } catch (IOException gone) {
      return Optional.empty();
    }
  }

  private Report check(String text, byte[] content) {
    return new Report(text, Finding.locate(rechecker.check(content), location, text));
  }

  private static Charset charset(@Nullable String name) {
    return name == null ? UTF_8 : Charset.forName(name, UTF_8);
  }
}
