package dev.anole.eclipse.launch.links;

import dev.anole.client.files.SandboxSource;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IWorkspaceRoot;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.jspecify.annotations.Nullable;

/**
 * Where the files that a job names are in the workspace.
 *
 * @param file what it was launched from; null for a job from elsewhere
 * @param sandbox the files and folders of this machine, by their paths in the job's folder
 */
public record JobSources(@Nullable IFile file, Map<String, Path> sandbox) {
  public static final JobSources UNKNOWN = new JobSources(null, Map.of());

  /** In a pod, and in a local run. */
  private static final Pattern JOB_FOLDER =
      Pattern.compile("^(/anole|/.*/anole-\\d+/worker-\\d+)/job/");

  /** Data files are left out, since there may be very many. */
  public static JobSources of(IFile file, List<SandboxSource> sources) {
    Map<String, Path> sandbox = new HashMap<>();
    for (SandboxSource source : sources) {
      if (SourceLocation.isLinkable(source.target()) || Files.isDirectory(source.path())) {
        sandbox.put(source.target(), source.path());
      }
    }
    return new JobSources(file, sandbox);
  }

  /** The file that {@code printed} means; or, if only its name is known, the best candidates. */
  List<IFile> find(String printed) throws CoreException {
    // A name that seems to have spaces may have some of the words before it.
    for (String path = printed; ; path = path.substring(path.indexOf(' ') + 1)) {
      IPath inside = IPath.forPosix(JOB_FOLDER.matcher(path).replaceFirst(""));
      Optional<IFile> exact = exactly(inside);
      List<IFile> found = exact.isPresent() ? List.of(exact.get()) : byName(inside);
      if (!found.isEmpty() || !path.contains(" ")) {
        return found;
      }
    }
  }

  private Optional<IFile> exactly(IPath inside) {
    List<Path> places = new ArrayList<>();
    try {
      for (int kept = inside.segmentCount(); kept >= 0 && !inside.isAbsolute(); kept--) {
        Path source = sandbox.get(inside.uptoSegment(kept).removeTrailingSeparator().toString());
        if (source != null) {
          places.add(source.resolve(inside.removeFirstSegments(kept).toString()));
        }
      }
      IPath home = file == null ? null : file.getParent().getLocation();
      if (home != null) {
        places.add(home.toPath().resolve(inside.toString()));
      }
    } catch (InvalidPathException noFileOfThisMachine) {
      return Optional.empty();
    }
    return places.stream().flatMap(this::inWorkspace).findFirst();
  }

  /** Nested projects and links give one file several paths; the job's own project comes first. */
  public Stream<IFile> inWorkspace(Path place) {
    return Stream.of(root().findFilesForLocationURI(place.normalize().toUri()))
        .filter(IFile::exists)
        .sorted(
            Comparator.comparing(
                found -> file != null && !found.getProject().equals(file.getProject())));
  }

  private List<IFile> byName(IPath path) throws CoreException {
    IContainer scope =
        file != null && file.getProject().isAccessible() ? file.getProject() : root();
    List<IFile> named = new ArrayList<>();
    scope.accept(
        proxy -> {
          if (proxy.getType() == IResource.FILE && proxy.getName().equals(path.lastSegment())) {
            named.add((IFile) proxy.requestResource());
          }
          return true;
        },
        IResource.NONE);
    int best = named.stream().mapToInt(each -> commonEnd(each, path)).max().orElse(0);
    return named.stream().filter(each -> commonEnd(each, path) == best).toList();
  }

  private static int commonEnd(IFile candidate, IPath path) {
    List<String> ours = List.of(candidate.getFullPath().segments()).reversed();
    List<String> theirs = List.of(path.segments()).reversed();
    int common = 0;
    while (common < Math.min(ours.size(), theirs.size())
        && ours.get(common).equals(theirs.get(common))) {
      common++;
    }
    return common;
  }

  private static IWorkspaceRoot root() {
    return ResourcesPlugin.getWorkspace().getRoot();
  }
}
