package dev.anole.eclipse.launch.run;

import dev.anole.client.Progress;
import dev.anole.client.connection.Cluster;
import dev.anole.client.job.Jobs;
import dev.anole.client.submit.Recipe;
import dev.anole.client.submit.Rerun;
import dev.anole.crds.MpiJob;
import dev.anole.crds.Site;
import dev.anole.eclipse.core.JobHandle;
import dev.anole.eclipse.core.Tasks;
import dev.anole.eclipse.launch.Origin;
import dev.anole.eclipse.launch.links.JobSources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.SubMonitor;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.model.LaunchConfigurationDelegate;

/** Launches a configuration, on a cluster or on this machine. */
public final class JobLaunchDelegate extends LaunchConfigurationDelegate {
  /** Eclipse saves these projects' dirty editors first, or asks, as its preferences say. */
  @Override
  protected IProject[] getBuildOrder(ILaunchConfiguration stored, String mode)
      throws CoreException {
    return new IProject[] {new JobConfiguration(stored).file().getProject()};
  }

  /** A job is compiled where it runs. */
  @Override
  public boolean buildForLaunch(
      ILaunchConfiguration stored, String mode, IProgressMonitor monitor) {
    return false;
  }

  @Override
  public void launch(
      ILaunchConfiguration stored, String mode, ILaunch launch, IProgressMonitor monitor)
      throws CoreException {
    JobConfiguration configuration = new JobConfiguration(stored);
    String task = "Submitting " + configuration.file().getName();
    IProgressMonitor cancellable = SubMonitor.convert(monitor);
    CompletableFuture<Boolean> over = new CompletableFuture<>();
    // A job whose upload is cut off by the workbench's end would wait for its files in vain.
    Shutdown.Registration registration =
        Shutdown.register(
            () -> {
              cancellable.setCanceled(true);
              over.join();
            });
    try {
      IStatus outcome =
          Tasks.run(task, cancellable, progress -> start(configuration, launch, progress));
      if (!outcome.isOK()) {
        throw new CoreException(outcome);
      }
    } finally {
      registration.withdraw();
      over.complete(true);
    }
  }

  private static void start(JobConfiguration configuration, ILaunch launch, Progress progress)
      throws CoreException, InterruptedException {
    try {
      if (configuration.isLocal()) {
        runHere(configuration, launch);
      } else {
        submit(configuration, launch, progress);
      }
    } catch (Recipe.Rejected e) {
      throw Rejection.show(configuration.file(), e);
    }
  }

  private static void runHere(JobConfiguration configuration, ILaunch launch)
      throws CoreException, Recipe.Rejected, InterruptedException {
    Recipe.Batch batch = configuration.recipe().forThisMachine();
    Path command = AnoleCommand.find();
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    new LocalRun(launch, command, configuration, batch).start(remarks(configuration.file(), batch));
  }

  private static void submit(JobConfiguration configuration, ILaunch launch, Progress progress)
      throws CoreException, Recipe.Rejected, InterruptedException {
    IFile file = configuration.file();
    Recipe recipe = configuration.recipe();
    boolean fetches = configuration.fetches();
    try (Cluster cluster = Cluster.connect(configuration.target(recipe.namespace()))) {
      Jobs jobs = new Jobs(cluster);
      progress.waiting("asking " + cluster.server());
      Site site = jobs.site();
      progress.waiting("reading the job's files");
      Recipe.Batch batch = recipe.forCluster(site);
      // Whatever can fail does so before there is a job.
      ClusterRun.requireFewReaders(batch.packed());
      List<String> remarks = remarks(file, batch);
      List<Origin> origins = new ArrayList<>();
      for (Recipe.Item item : batch.items()) {
        origins.add(
            Origin.of(configuration, item.packed().name(), JobSources.of(file, item.sources())));
      }
      Origin.forgetOld();
      List<JobHandle> created = new ArrayList<>();
      for (MpiJob job : new Rerun(jobs, site, progress).submit(batch.packed())) {
        created.add(new JobHandle(cluster.target(), job));
        origins.get(created.size() - 1).saveFor(created.getLast());
      }
      String wanted = batch.packed().getFirst().name();
      if (!wanted.equals(created.getFirst().name())) {
        remarks.add(
            "an earlier run has this name, so %s runs as %s"
                .formatted(wanted, created.getFirst().name()));
      }
      new ClusterRun(launch, created, fetches).start(remarks);
    }
  }

  private static List<String> remarks(IFile file, Recipe.Batch batch) {
    return new ArrayList<>(
        Stream.concat(
                batch.remarks().stream().map(remark -> Rejection.text(file, remark)),
                batch.packed().stream().flatMap(job -> job.warnings().stream()))
            .distinct()
            .toList());
  }
}
