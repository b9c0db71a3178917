package dev.anole.eclipse.wizard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.anole.crds.MpiJob;
import dev.anole.crds.formats.Names;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.filesystem.IFileStore;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IWorkspaceRoot;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.SubMonitor;

/**
 * What the wizard is asked to make: a new folder or project that is named after the job.
 *
 * @param parent a folder or project, or the workspace's root for a new project
 */
record NewJob(String name, Template template, String image, IPath parent) {
  private static IWorkspaceRoot root() {
    return ResourcesPlugin.getWorkspace().getRoot();
  }

  /** What stands in the way, as far as it is known without reading the disk. */
  Optional<String> obstacle() {
    if (!Names.isJobName(name)) {
      return Optional.of(
          "A job's name has %s. Try \"%s\"."
              .formatted(Names.JOB_NAME_RULE, Names.toJobName(name, MpiJob.LONGEST_NAME)));
    }
    if (template.namesAnImage() && !image.matches("[A-Za-z0-9][-\\w./:@]*")) {
      return Optional.of("An image has a name such as registry.example.org/anole/toolchain:1.0.");
    }
    IStatus allowed = ResourcesPlugin.getWorkspace().validateName(name, IResource.FOLDER);
    if (!allowed.isOK()) {
      return Optional.of(allowed.getMessage());
    }
    if (!(root().findMember(parent) instanceof IContainer container)) {
      return Optional.of("The workspace has no folder \"" + parent.makeRelative() + "\".");
    }
    if (!container.isAccessible()) {
      return Optional.of("The project \"" + container.getName() + "\" is closed.");
    }
    if (container.isVirtual()) {
      return Optional.of("A virtual folder cannot hold files.");
    }
    return container.findMember(name) == null ? Optional.empty() : Optional.of(taken(path()));
  }

  IPath path() {
    return parent.append(name).makeRelative();
  }

  List<String> fileNames() {
    return template.fileNames(name);
  }

  IFile jobFile() {
    return root().getFile(path().append(fileNames().getFirst()));
  }

  /** Once it has begun to write, it finishes: half a job is of no use. */
  void create(IProgressMonitor monitor) throws CoreException {
    SubMonitor progress = SubMonitor.convert(monitor, "Creating " + path(), 1 + fileNames().size());
    Map<String, String> files;
    try {
      files = template.files(name, image);
    } catch (IOException e) {
      throw new CoreException(Status.error("The template cannot be read.", e));
    }
    IFileStore place = EFS.getStore(root().findMember(parent).getLocationURI()).getChild(name);
    if (place.fetchInfo().exists()) {
      throw new CoreException(Status.error(taken(place)));
    }
    progress.split(1);
    IContainer folder = parent.isRoot() ? createProject() : createFolder();
    for (var file : files.entrySet()) {
      folder
          .getFile(IPath.fromPortableString(file.getKey()))
          .create(file.getValue().getBytes(UTF_8), IResource.NONE, null);
      progress.worked(1);
    }
  }

  private IProject createProject() throws CoreException {
    IProject project = root().getProject(name);
    project.create(null);
    project.open(null);
    return project;
  }

  private IFolder createFolder() throws CoreException {
    IFolder folder = root().getFolder(path());
    folder.create(IResource.NONE, true, null);
    return folder;
  }

  private static String taken(Object place) {
    return "\"" + place + "\" exists already. Choose another name or place.";
  }
}
