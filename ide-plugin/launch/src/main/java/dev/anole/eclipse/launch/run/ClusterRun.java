package dev.anole.eclipse.launch.run;

import dev.anole.client.Problem;
import dev.anole.client.Specs;
import dev.anole.client.files.PackedJob;
import dev.anole.client.job.JobState;
import dev.anole.client.job.Vigil;
import dev.anole.crds.MpiJob;
import dev.anole.eclipse.core.JobHandle;
import dev.anole.eclipse.core.Tasks;
import dev.anole.eclipse.launch.JobConsoles;
import dev.anole.eclipse.launch.Ui;
import dev.anole.eclipse.launch.console.ClusterFeed;
import dev.anole.eclipse.launch.console.JobConsole;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.IResourceChangeListener;
import org.eclipse.core.resources.IWorkspace;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ILog;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.part.IShowInTarget;
import org.eclipse.ui.part.ShowInContext;
import org.jspecify.annotations.Nullable;

/** Stays with the jobs that one launch has created on a cluster. */
public final class ClusterRun implements Vigil.Listener {
  private static final String JOBS_VIEW = "dev.anole.eclipse.monitor.jobs";

  /** Each has its own connections. The Jobs view opens those of the others. */
  private static final int MOST_CONSOLES = 8;

  private final IWorkspace workspace = ResourcesPlugin.getWorkspace();
  private final ILaunch launch;
  private final List<JobHandle> jobs;
  private final Map<String, ClusterProcess> byUid = new LinkedHashMap<>();
  private final Cancellation cancellation = new Cancellation();
  private final Tally tally;
  private final IResourceChangeListener projectGuard = this::beforeClosing;
  private volatile @Nullable Thread waiter;

  /** All jobs are in one namespace. */
  public ClusterRun(ILaunch launch, List<JobHandle> jobs, boolean fetches) {
    this.launch = launch;
    this.jobs = jobs;
    tally = new Tally(jobs.size());
    jobs.forEach(job -> byUid.put(job.uid(), new ClusterProcess(launch, job, fetches, this)));
  }

  /** Each job that reads needs a console, or it would wait unseen. */
  static void requireFewReaders(List<PackedJob> packed) {
    long readers = packed.stream().filter(job -> Specs.readsInput(job.job())).count();
    if (readers > MOST_CONSOLES) {
      throw Problem.badInput(
          "%d jobs read standard input, and at most %d can be typed to; give them files instead"
              .formatted(readers, MOST_CONSOLES));
    }
  }

  /** The remarks go at the top of the first console. */
  public void start(List<String> remarks) {
    // First, since from the moment that the launch has a process, a shutdown would terminate it.
    Shutdown.Registration registration = Shutdown.register(this::leaveAlone);
    byUid.values().forEach(ClusterProcess::register);
    workspace.addResourceChangeListener(projectGuard, IResourceChangeEvent.PRE_CLOSE);
    Ui.later(() -> revealInJobsView(jobs.getFirst()));
    List<JobConsole> consoles = new ArrayList<>();
    for (ClusterProcess process : byUid.values()) {
      if (consoles.size() < MOST_CONSOLES || Specs.readsInput(process.job().job())) {
        consoles.add(attach(process));
      }
    }
    remarks.forEach(consoles.getFirst()::say);
    if (consoles.size() < jobs.size()) {
      consoles
          .getFirst()
          .say(
              "%d of the %d jobs have a console; open the others from the Jobs view"
                  .formatted(consoles.size(), jobs.size()));
    }
    LaunchConsoles.tie(launch, consoles);
    consoles.reversed().forEach(JobConsole::show);
    waiter =
        Thread.ofPlatform()
            .daemon()
            .name("Anole launch: " + jobs.getFirst().name())
            .start(() -> await(registration));
  }

  private void leaveAlone() {
    byUid.values().forEach(ClusterProcess::disconnect);
    Optional.ofNullable(waiter).ifPresent(Thread::interrupt);
  }

  private static JobConsole attach(ClusterProcess process) {
    ClusterFeed feed = JobConsoles.feed(process.job());
    feed.console().setLaunched(true);
    feed.console()
        .onTerminate(
            () -> {
              if (process.isDisconnected()) {
                JobConsoles.confirmCancel(process.job());
              } else {
                process.terminate();
              }
            });
    feed.feedInput();
    feed.whenEnded(process::ended);
    return feed.console();
  }

  private void await(Shutdown.Registration registration) {
    try {
      // The consoles tell of any trouble on the way.
      new Vigil(jobs.getFirst().target(), trouble -> {})
          .await(jobs.stream().map(JobHandle::job).toList(), this);
    } catch (Problem e) {
      letGo("the launch has lost sight of it: " + e.getMessage());
    } catch (InterruptedException shutdown) {
      // The jobs go on.
    } finally {
      registration.withdraw();
      workspace.removeResourceChangeListener(projectGuard);
    }
  }

  @Override
  public void seen(JobState state) {
    if (state.hasEnded()) {
      process(state.job()).ifPresent(process -> process.ended(state));
    }
  }

  @Override
  public void deleted(MpiJob job) {
    process(job).ifPresent(ClusterProcess::deleted);
  }

  private Optional<ClusterProcess> process(MpiJob job) {
    return Optional.ofNullable(byUid.get(job.getMetadata().getUid()));
  }

  void cancel(JobHandle job) {
    cancellation.request(job);
  }

  /** In the job's console, or else in the launch's first. */
  void tell(JobHandle job, String sentence) {
    JobConsoles.find(job)
        .or(() -> JobConsoles.find(jobs.getFirst()))
        .ifPresentOrElse(
            console -> console.sayLastIfEnded(sentence),
            () -> ILog.of(getClass()).warn(Tasks.sentence(sentence)));
  }

  void count(JobHandle job, Tally.Outcome outcome) {
    tally.count(job.name(), outcome).ifPresent(summary -> tell(jobs.getFirst(), summary));
  }

  /** Eclipse terminates the launches of a project that is closed, which would cancel the jobs. */
  private void beforeClosing(IResourceChangeEvent event) {
    ILaunchConfiguration stored = launch.getLaunchConfiguration();
    try {
      IResource[] mapped = stored == null ? null : stored.getMappedResources();
      if (mapped != null
          && Stream.of(mapped).anyMatch(each -> event.getResource().equals(each.getProject()))) {
        letGo("its project is closed");
      }
    } catch (CoreException e) {
      // Nor can Eclipse read the configuration then.
    }
  }

  private void letGo(String why) {
    for (ClusterProcess process : byUid.values()) {
      if (process.isGoing()) {
        process.disconnect();
        JobConsoles.find(process.job())
            .ifPresent(
                console ->
                    console.say(
                        "the job goes on, but you must fetch its output from the Jobs view, since "
                            + why));
      }
    }
  }

  private static void revealInJobsView(JobHandle job) {
    IWorkbenchPage page = Ui.page();
    if (page == null || PlatformUI.getWorkbench().getViewRegistry().find(JOBS_VIEW) == null) {
      return;
    }
    try {
      IShowInTarget view =
          Adapters.adapt(
              page.showView(JOBS_VIEW, null, IWorkbenchPage.VIEW_VISIBLE), IShowInTarget.class);
      if (view != null) {
        view.show(new ShowInContext(job, null));
      }
    } catch (PartInitException e) {
      ILog.of(ClusterRun.class).log(e.getStatus());
    }
  }
}
