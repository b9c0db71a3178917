package dev.anole.eclipse.core;

import dev.anole.client.Problem;
import dev.anole.client.Progress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;

/** Runs the client's blocking calls with Eclipse's progress and cancellation. */
public final class Tasks {
  /** Every job of the plug-in belongs to this family. */
  public static final Object FAMILY = new Object();

  private static final Duration LOOK_FOR_CANCEL = Duration.ofMillis(50);

  /** Cancelling interrupts its thread. */
  public interface Work {
    void run(Progress progress) throws IOException, InterruptedException, CoreException;
  }

  private Tasks() {}

  /** For what the user has just asked for: a failure opens a dialog. */
  public static Job start(String name, Work work) {
    Job job = create(name, work);
    job.schedule();
    return job;
  }

  /** As {@link #start}, for the caller to schedule. */
  public static Job create(String name, Work work) {
    return new Job(name) {
      @Override
      protected IStatus run(IProgressMonitor monitor) {
        return Tasks.run(name, monitor, work);
      }

      @Override
      public boolean belongsTo(Object family) {
        return FAMILY.equals(family);
      }
    };
  }

  /** Works on the calling thread, which must not be the UI's. */
  public static IStatus run(String name, IProgressMonitor monitor, Work work) {
    MonitorProgress progress = new MonitorProgress(name, monitor);
    return progress.withWarnings(outcome(monitor, progress, work));
  }

  private static IStatus outcome(IProgressMonitor monitor, Progress progress, Work work) {
    Thread worker = Thread.currentThread();
    Thread guard = Thread.ofVirtual().start(() -> interruptOnCancel(monitor, worker));
    try {
      work.run(progress);
      return Status.OK_STATUS;
    } catch (InterruptedException e) {
      return Status.CANCEL_STATUS;
    } catch (CoreException e) {
      return monitor.isCanceled() ? Status.CANCEL_STATUS : e.getStatus();
    } catch (Problem | IOException | UncheckedIOException e) {
      return monitor.isCanceled() ? Status.CANCEL_STATUS : Status.error(sentence(e));
    } finally {
      dismiss(guard);
    }
  }

  /** What has gone wrong, and the way out that Eclipse has. */
  public static String sentence(Exception failure) {
    return sentence(
        Problem.explain(
            failure,
            remedy ->
                switch (remedy) {
                  case NAME_A_KUBECONFIG -> "choose one on the Anole page of the preferences";
                  case CHOOSE_ANOTHER_FOLDER -> "choose another folder";
                  case CHOOSE_ANOTHER_NAME -> "run it again";
                }));
  }

  /** The client's messages are written to follow "anole: ". */
  public static String sentence(String message) {
    if (message.isEmpty()) {
      return message;
    }
    String ended = message.matches("(?s).*[.?!]") ? message : message + ".";
    // A leading name, such as "heat-worker-2" or "job.yaml", keeps its spelling.
    return message.matches("(?s)[a-z]+ .*")
        ? Character.toUpperCase(ended.charAt(0)) + ended.substring(1)
        : ended;
  }

  private static void interruptOnCancel(IProgressMonitor monitor, Thread worker) {
    try {
      while (!monitor.isCanceled()) {
        Thread.sleep(LOOK_FOR_CANCEL);
      }
      worker.interrupt();
    } catch (InterruptedException workHasEnded) {
      // There is nothing left to cancel.
    }
  }

  /** The thread goes back to Eclipse's pool, where an interrupt would hit another job. */
  @SuppressWarnings("ThreadJoinLoop") // The interrupt is to be dropped, not restored.
  private static void dismiss(Thread guard) {
    guard.interrupt();
    while (guard.isAlive()) {
      try {
        guard.join();
      } catch (InterruptedException byTheGuard) {
        // It is about to end.
      }
    }
    var unused = Thread.interrupted();
  }
}
