package dev.anole.eclipse.editor.problems;

import dev.anole.eclipse.editor.JobEditor;
import dev.anole.eclipse.editor.text.Finding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IWorkspace;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;

/**
 * Shows findings as markers. They are not kept when Eclipse exits, since nothing would then keep
 * them true.
 */
public final class Markers implements ProblemDisplay {
  public static final String TYPE = JobEditor.BUNDLE + ".problem";

  private final IFile file;
  private final Map<Long, Report> origins = new ConcurrentHashMap<>();

  Markers(IFile file) {
    this.file = file;
  }

  @Override
  public Optional<IFile> file() {
    return Optional.of(file);
  }

  @Override
  public void show(Report report) throws CoreException {
    origins.clear();
    if (file.isAccessible()) {
      IWorkspace workspace = file.getWorkspace();
      ICoreRunnable replace =
          monitor -> {
            file.deleteMarkers(TYPE, false, IResource.DEPTH_ZERO);
            for (Finding finding : report.findings()) {
              origins.put(
                  file.createMarker(TYPE, attributes(finding)).getId(),
                  new Report(report.text(), List.of(finding)));
            }
          };
      workspace.run(
          replace, workspace.getRuleFactory().markerRule(file), IWorkspace.AVOID_UPDATE, null);
    }
  }

  /** The marker's finding, with the text that it is about. */
  static Report originOf(IMarker marker) {
    return FileChecks.of(marker.getResource())
        .map(check -> ((Markers) check.display()).origins.get(marker.getId()))
        .orElse(Report.NONE);
  }

  private static Map<String, Object> attributes(Finding finding) {
    Map<String, Object> attributes = new HashMap<>();
    attributes.put(IMarker.MESSAGE, finding.message());
    attributes.put(IMarker.LINE_NUMBER, finding.line());
    attributes.put(
        IMarker.SEVERITY,
        switch (finding.diagnostic().severity()) {
          case ERROR -> IMarker.SEVERITY_ERROR;
          case WARNING -> IMarker.SEVERITY_WARNING;
          case NOTE -> IMarker.SEVERITY_INFO;
        });
    if (finding.start() >= 0) {
      attributes.put(IMarker.CHAR_START, finding.start());
      attributes.put(IMarker.CHAR_END, finding.end());
    }
    return attributes;
  }
}
