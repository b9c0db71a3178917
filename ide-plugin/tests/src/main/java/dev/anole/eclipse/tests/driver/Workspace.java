package dev.anole.eclipse.tests.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;

/** The files that a test starts from, and looks at afterwards. */
public final class Workspace {
  private Workspace() {}

  /** Creates or replaces a file, and the folders above it. */
  public static IFile write(IContainer folder, String path, String text) throws CoreException {
    IFile file = folder.getFile(IPath.fromPortableString(path));
    create(file.getParent());
    file.write(text.getBytes(UTF_8), true, false, false, null);
    return file;
  }

  public static String read(IFile file) throws CoreException {
    return file.readString();
  }

  public static List<IMarker> problems(IResource resource) throws CoreException {
    return List.of(resource.findMarkers(IMarker.PROBLEM, true, IResource.DEPTH_INFINITE));
  }

  private static void create(IContainer container) throws CoreException {
    if (container instanceof IFolder folder && !folder.exists()) {
      create(folder.getParent());
      folder.create(true, true, null);
    }
  }
}
