package dev.anole.eclipse.launch;

import dev.anole.client.Problem;
import dev.anole.client.Progress;
import dev.anole.client.connection.Cluster;
import dev.anole.client.files.PackedJob;
import dev.anole.client.files.Upload;
import dev.anole.client.job.Jobs;
import dev.anole.client.submit.Recipe;
import dev.anole.client.submit.Rerun;
import dev.anole.crds.MpiJobSpec;
import dev.anole.crds.Site;
import dev.anole.eclipse.core.JobHandle;
import dev.anole.eclipse.core.Tasks;
import dev.anole.eclipse.launch.run.ClusterRun;
import dev.anole.eclipse.launch.run.JobConfiguration;
import dev.anole.eclipse.launch.run.Rejection;
import java.util.List;
import java.util.Optional;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.core.Launch;

/** Runs a job of the cluster again, as it was submitted and under a new name. */
public final class Resubmission {
  private Resubmission() {}

  /** Returns at once. A failure opens a dialog. */
  public static void start(JobHandle job) {
    Job unused = Tasks.start("Resubmitting " + job.name(), progress -> run(job, progress));
  }

  private static void run(JobHandle earlier, Progress progress)
      throws InterruptedException, CoreException {
    MpiJobSpec spec = earlier.job().getSpec();
    if (spec == null) {
      throw Problem.badInput(earlier.name() + " cannot be read: " + earlier.state().message());
    }
    Optional<Origin> origin = Origin.of(earlier);
    Optional<ILaunchConfiguration> stored = origin.flatMap(Origin::configuration);
    boolean uploaded = spec.sandbox() != null && Boolean.TRUE.equals(spec.sandbox().upload());
    boolean fetches =
        stored.isPresent() ? new JobConfiguration(stored.get()).fetches() : origin.isPresent();
    JobHandle job;
    try (Cluster cluster = Cluster.connect(earlier.target())) {
      Jobs jobs = new Jobs(cluster);
      Site site = jobs.site();
      Optional<Upload> upload =
          uploaded ? Optional.of(sandbox(earlier, origin, site)) : Optional.empty();
      job =
          new JobHandle(
              cluster.target(), new Rerun(jobs, site, progress).again(earlier.job(), upload));
    }
    origin.ifPresent(known -> known.saveFor(job));
    ILaunch launch = new Launch(stored.orElse(null), ILaunchManager.RUN_MODE, null);
    List<String> remarks =
        List.of(
            "this is "
                + earlier.name()
                + " again, "
                + (uploaded ? "with its files as they are now" : "as it was submitted"));
    new ClusterRun(launch, List.of(job), fetches).start(remarks);
    DebugPlugin.getDefault().getLaunchManager().addLaunch(launch);
  }

  /** A store takes a sandbox and never gives it back, so it must be read here again. */
  private static Upload sandbox(JobHandle job, Optional<Origin> origin, Site site)
      throws CoreException {
    Optional<ILaunchConfiguration> stored = origin.flatMap(Origin::configuration);
    // The configuration may have been given another file since.
    if (stored.isEmpty()
        || !new JobConfiguration(stored.get()).file().equals(origin.orElseThrow().file())) {
      throw Problem.badInput(
          "the files of "
              + job.name()
              + " were uploaded, and this workspace does not know from where; run its job file instead");
    }
    JobConfiguration configuration = new JobConfiguration(stored.get());
    try {
      List<PackedJob> packed = configuration.recipe().forCluster(site).packed();
      return packed.stream()
          .filter(each -> packed.size() == 1 || each.name().equals(origin.get().nameInFile()))
          .flatMap(each -> each.upload().stream())
          .findFirst()
          .orElseThrow(
              () ->
                  Problem.badInput(
                      "the files of "
                          + job.name()
                          + " have changed too much; run "
                          + origin.get().file().getName()
                          + " instead"));
    } catch (Recipe.Rejected e) {
      throw Rejection.show(configuration.file(), e);
    }
  }
}
