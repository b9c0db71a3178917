package dev.anole.eclipse.editor.problems;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.IResourceDelta;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.URIUtil;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.source.IAnnotationModelExtension;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IFileEditorInput;
import org.eclipse.ui.IURIEditorInput;
import org.eclipse.ui.texteditor.IDocumentProvider;
import org.jspecify.annotations.Nullable;

/** The files that have been opened in this run of Eclipse, whose problems follow the workspace. */
public final class FileChecks {
  /** With more changes than this at once, only their folders in the project are told. */
  private static final int MOST_PATHS = 200;

  /** By the IFile, or by the annotation model of a file outside the workspace. */
  private static final Map<Object, FileCheck> CHECKS = new HashMap<>();

  static {
    ResourcesPlugin.getWorkspace()
        .addResourceChangeListener(FileChecks::resourcesChanged, IResourceChangeEvent.POST_CHANGE);
  }

  private FileChecks() {}

  /** Empty for an input that is no file on this machine, such as an old revision. */
  public static synchronized Optional<FileCheck> open(
      IEditorInput input, IDocumentProvider provider, Runnable onReport) {
    IFile file = input instanceof IFileEditorInput inWorkspace ? inWorkspace.getFile() : null;
    IDocument document = provider.getDocument(input);
    FileCheck check = null;
    if (file != null) {
      check = follow(file);
    } else if (input instanceof IURIEditorInput outside
        && "file".equals(outside.getURI().getScheme())
        && provider.getAnnotationModel(input) instanceof IAnnotationModelExtension model) {
      check =
          CHECKS.computeIfAbsent(
              model,
              key ->
                  new FileCheck(URIUtil.toFile(outside.getURI()).toPath(), new Annotations(model)));
    }
    if (check == null || document == null) {
      return Optional.empty();
    }
    check.open(document, onReport);
    return Optional.of(check);
  }

  static synchronized Optional<FileCheck> of(IResource file) {
    return Optional.ofNullable(CHECKS.get(file));
  }

  private static synchronized @Nullable FileCheck follow(IFile file) {
    IPath location = file.getLocation();
    return location == null
        ? null
        : CHECKS.computeIfAbsent(file, key -> new FileCheck(location.toPath(), new Markers(file)));
  }

  static synchronized void forget(FileCheck check) {
    if (!check.isOpen()) {
      CHECKS.values().remove(check);
    }
  }

  private static synchronized List<FileCheck> all() {
    return List.copyOf(CHECKS.values());
  }

  private static void resourcesChanged(IResourceChangeEvent event) {
    for (IResourceDelta project : event.getDelta().getAffectedChildren()) {
      List<FileCheck> affected =
          all().stream()
              .filter(
                  check ->
                      check
                          .display()
                          .file()
                          .filter(file -> file.getProject().equals(project.getResource()))
                          .isPresent())
              .toList();
      List<Path> paths = new ArrayList<>();
      if (!affected.isEmpty() && gather(project, paths)) {
        List<Path> changed = paths.size() > MOST_PATHS ? topsOf(project) : paths;
        affected.forEach(check -> check.changed(changed));
      }
    }
  }

  private static List<Path> topsOf(IResourceDelta project) {
    return Stream.of(project.getAffectedChildren())
        .map(child -> child.getResource().getLocation())
        .filter(Objects::nonNull)
        .map(IPath::toPath)
        .toList();
  }

  /** Whether anything but markers has changed. */
  private static boolean gather(IResourceDelta delta, List<Path> paths) {
    IResource resource = delta.getResource();
    boolean changed =
        delta.getKind() != IResourceDelta.CHANGED
            || (delta.getFlags() & ~(IResourceDelta.MARKERS | IResourceDelta.SYNC)) != 0;
    IPath location = changed && paths.size() <= MOST_PATHS ? resource.getLocation() : null;
    if (location != null) {
      paths.add(location.toPath());
    }
    if ((delta.getFlags() & IResourceDelta.MOVED_TO) != 0 && of(resource).isPresent()) {
      // Its markers have moved with it.
      FileCheck moved = follow(resource.getWorkspace().getRoot().getFile(delta.getMovedToPath()));
      if (moved != null) {
        moved.soon();
      }
    }
    for (IResourceDelta child : delta.getAffectedChildren()) {
      changed |= gather(child, paths);
    }
    return changed;
  }
}
