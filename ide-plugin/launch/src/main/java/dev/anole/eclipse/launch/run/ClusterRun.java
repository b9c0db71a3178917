package dev.anole.eclipse.launch.run;

import dev.anole.client.Problem;
import dev.anole.client.connection.Cluster;
import dev.anole.client.job.JobState;
import dev.anole.client.job.Jobs;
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
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.ILog;
import org.eclipse.core.runtime.jobs.IJobChangeListener;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.part.IShowInTarget;
import org.eclipse.ui.part.ShowInContext;

/** Stays with the jobs that one launch has created on a cluster. */
public final class ClusterRun implements Vigil.Listener {
  private static final String JOBS_VIEW = "dev.anole.eclipse.monitor.jobs";

  /** Each has its own connections. The Jobs view opens those of the others. */
  private static final int MOST_CONSOLES = 8;

  private final ILaunch launch;
  private final List<JobHandle> jobs;
  private final Map<String, ClusterProcess> byUid = new LinkedHashMap<>();
  private final List<JobHandle> toCancel = new ArrayList<>();
  private boolean cancelling;

  /** All jobs are in one namespace. */
  public ClusterRun(ILaunch launch, List<JobHandle> jobs, boolean fetches) {
    this.launch = launch;
    this.jobs = jobs;
    jobs.forEach(
        job -> byUid.put(job.uid(), new ClusterProcess(launch, job, fetches, this::cancelSoon)));
  }

  /** The remarks go at the top of the first console. */
  public void start(List<String> remarks) {
    byUid.values().forEach(ClusterProcess::register);
    Ui.later(() -> revealInJobsView(jobs.getFirst()));
    List<JobConsole> consoles = new ArrayList<>();
    for (ClusterProcess process : byUid.values()) {
      // A job that reads must not be left waiting where nobody can type.
      if (consoles.size() < MOST_CONSOLES
          || Boolean.TRUE.equals(process.job().job().getSpec().stdin())) {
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
    Thread.ofPlatform().daemon().name("Anole launch: " + jobs.getFirst().name()).start(this::await);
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

  private void await() {
    Thread thread = Thread.currentThread();
    Shutdown.Registration registration =
        Shutdown.register(
            () -> {
              byUid.values().forEach(ClusterProcess::disconnect);
              thread.interrupt();
            });
    try {
      // The consoles tell of any trouble on the way.
      new Vigil(jobs.getFirst().target(), trouble -> {})
          .await(jobs.stream().map(JobHandle::job).toList(), this);
    } catch (Problem e) {
      ILog.of(getClass()).warn("The launch has lost sight of its jobs. " + Tasks.sentence(e));
      byUid.values().forEach(ClusterProcess::disconnect);
    } catch (InterruptedException shutdown) {
      // The jobs go on.
    } finally {
      registration.withdraw();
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

  /** Terminating a launch terminates each of its jobs; they share a task, and so one dialog. */
  private synchronized void cancelSoon(JobHandle job) {
    toCancel.add(job);
    if (!cancelling) {
      cancelling = true;
      Tasks.start("Cancelling " + job.name(), progress -> cancelWaiting())
          .addJobChangeListener(
              IJobChangeListener.onDone(done -> cancelled(done.getResult().isOK())));
    }
  }

  private void cancelWaiting() {
    List<JobHandle> batch;
    synchronized (this) {
      batch = List.copyOf(toCancel);
      toCancel.clear();
    }
    cancel(batch);
  }

  private synchronized void cancelled(boolean succeeded) {
    cancelling = false;
    List<JobHandle> left = succeeded ? List.copyOf(toCancel) : List.of();
    toCancel.clear();
    left.forEach(this::cancelSoon);
  }

  /** Blocks. A job that has ended or is gone is passed over. */
  public static void cancel(List<JobHandle> batch) {
    // Those that wait go first, before the end of another can start or fail them.
    List<JobHandle> left = new ArrayList<>(batch);
    try (Cluster cluster = Cluster.connect(left.getFirst().target())) {
      for (Jobs jobs = new Jobs(cluster); !left.isEmpty(); left.removeLast()) {
        if (jobs.cancelIfGoing(left.getLast().job())) {
          JobConsoles.find(left.getLast()).ifPresent(console -> console.say("cancelling"));
        }
      }
    } catch (Problem e) {
      String sentence = " could not be cancelled, and may go on: " + e.getMessage();
      left.forEach(
          job -> JobConsoles.find(job).ifPresent(console -> console.say(job.name() + sentence)));
      throw new Problem(
          e.kind(),
          (left.size() == 1 ? "the job " + left.getFirst().name() : left.size() + " jobs")
              + sentence,
          e);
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
