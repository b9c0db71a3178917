package dev.anole.eclipse.launch;

import dev.anole.client.Problem;
import dev.anole.client.Progress;
import dev.anole.client.files.OutputFolder;
import dev.anole.client.output.JobOutput;
import dev.anole.eclipse.core.JobHandle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IWorkspaceRoot;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;

/** Brings jobs' output and logs into the workspace. All of it blocks, and overwrites nothing. */
public final class Outputs {
  /**
   * What a fetch has brought.
   *
   * @param folder where it is; a new one if different files were in the way
   * @param log the name of the log's file there
   * @param shortfalls a sentence for each output that is absent or has not come
   * @param whole whether all that the cluster has is here
   */
  public record Fetched(IContainer folder, String log, List<String> shortfalls, boolean whole) {}

  private Outputs() {}

  /**
   * Where the job was fetched to before, or else a folder that does not exist yet. Empty for a job
   * that this workspace has not submitted, or whose project is gone.
   */
  public static Optional<IContainer> usualFolder(JobHandle job) {
    return Origin.of(job)
        .flatMap(
            origin ->
                origin
                    .fetchedInto()
                    .filter(IContainer::isAccessible)
                    .or(
                        () ->
                            Optional.of(origin.outputParent())
                                .filter(parent -> parent.getProject().isAccessible())
                                .map(parent -> unused(parent, job))));
  }

  /** The job's console, if it is open, says where they are. */
  public static Fetched fetch(JobHandle job, IContainer folder, Progress progress)
      throws IOException, InterruptedException, CoreException {
    Optional<Origin> origin = Origin.of(job);
    boolean itsOwn = origin.flatMap(Origin::fetchedInto).equals(Optional.of(folder));
    IContainer used = folder;
    JobOutput.Fetched fetched;
    try {
      fetched = download(job, folder, progress);
    } catch (Problem e) {
      if (!e.hasRemedy(Problem.Remedy.CHOOSE_ANOTHER_FOLDER)) {
        throw e;
      }
      used = unused(itsOwn ? origin.orElseThrow().outputParent() : folder, job);
      fetched = download(job, used, progress);
    }
    List<String> shortfalls = fetched.result().shortfalls(job.name(), fetched.absent());
    List<String> sentences = new ArrayList<>(shortfalls);
    sentences.add(
        "fetched "
            + (fetched.result().files().isEmpty() ? "" : fetched.result().summary() + " and ")
            + "the log into "
            + name(used));
    JobConsoles.find(job).ifPresent(console -> sentences.forEach(console::sayLastIfEnded));
    return new Fetched(used, fetched.log(), shortfalls, fetched.result().lacking().isEmpty());
  }

  private static JobOutput.Fetched download(JobHandle job, IContainer folder, Progress progress)
      throws IOException, InterruptedException, CoreException {
    OutputFolder target = new OutputFolder(location(folder), false);
    // Noted first, so that a fetch that breaks off is continued in the same folder.
    Origin.of(job).ifPresent(origin -> origin.noteFetch(job, folder));
    try {
      return job.visit(
          (jobs, now) -> {
            JobOutput output = new JobOutput(jobs, now, progress);
            return output.fetch(output.list(), target);
          });
    } finally {
      refresh(folder);
    }
  }

  public static void refresh(IContainer folder) throws CoreException {
    boolean cancelled = Thread.interrupted(); // It would end the wait for the workspace's lock.
    try {
      folder.refreshLocal(IResource.DEPTH_INFINITE, null);
    } finally {
      if (cancelled) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static IContainer unused(IContainer parent, JobHandle job) {
    return unused(parent, job.state().groupOrName(), job.name());
  }

  /** As the command names them, with a number if need be, so that no two runs' files mix. */
  public static IFolder unused(IContainer parent, String group, String job) {
    String path = group + "-output" + (group.equals(job) ? "" : "/" + job);
    for (int copy = 1; ; copy++) {
      IFolder folder = parent.getFolder(IPath.forPosix(copy == 1 ? path : path + "-" + copy));
      if (!folder.exists() && !Files.exists(location(folder), LinkOption.NOFOLLOW_LINKS)) {
        return folder;
      }
    }
  }

  public static Path location(IResource resource) {
    IPath location = resource.getLocation();
    if (location == null || !resource.getProject().isAccessible()) {
      throw Problem.badInput(name(resource) + " is not in an open project on this machine's disk");
    }
    return location.toPath();
  }

  /** The project or folder of that path in the workspace, whether or not it exists. */
  public static IContainer container(IPath path) {
    IWorkspaceRoot root = ResourcesPlugin.getWorkspace().getRoot();
    return path.segmentCount() == 1 ? root.getProject(path.segment(0)) : root.getFolder(path);
  }

  public static String name(IResource resource) {
    return resource.getFullPath().toString();
  }
}
