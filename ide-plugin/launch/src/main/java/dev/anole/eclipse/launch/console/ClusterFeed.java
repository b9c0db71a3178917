package dev.anole.eclipse.launch.console;

import dev.anole.client.Problem;
import dev.anole.client.Progress;
import dev.anole.client.Specs;
import dev.anole.client.job.InputFeeder;
import dev.anole.client.job.JobState;
import dev.anole.client.job.Vigil;
import dev.anole.client.job.WaitReport;
import dev.anole.client.log.JobLog;
import dev.anole.client.log.LastingLog;
import dev.anole.client.log.Position;
import dev.anole.crds.JobPhase;
import dev.anole.crds.MpiJob;
import dev.anole.eclipse.core.JobHandle;
import dev.anole.eclipse.core.Tasks;
import dev.anole.eclipse.launch.console.ConsoleStatus.Topic;
import dev.anole.protocol.door.LogEntry;
import dev.anole.protocol.door.RankName;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Joins a console to a job on a cluster: its log, its state and its standard input. */
public final class ClusterFeed implements AutoCloseable {
  private final JobHandle job;
  private final JobConsole console;
  private final LastingLog log;
  private final TypedInput typed = new TypedInput(this::feedInput);
  private final List<Thread> threads;
  private final CompletableFuture<JobState> end = new CompletableFuture<>();
  private @Nullable InputFeeder feeder;
  private boolean inputIsOver;
  private String lastRemark = "";

  public ClusterFeed(JobHandle job, JobConsole console) {
    this.job = job;
    this.console = console;
    log = new LastingLog(vigil(Topic.LOG), job.job(), progress(Topic.LOG));
    threads = List.of(thread("log", this::followLog), thread("state", this::followState));
  }

  public JobConsole console() {
    return console;
  }

  public void start() {
    show(job.state());
    if (Specs.readsInput(job.job())) {
      console.offerInput(typed);
    }
    threads.forEach(Thread::start);
  }

  /** Hears of the job's end as soon as its log has ended, which is sooner than by asking. */
  @SuppressWarnings("FutureReturnValueIgnored") // It never completes with an exception.
  public void whenEnded(Consumer<JobState> listener) {
    end.thenAccept(listener);
  }

  /**
   * Connects the job's input, which also lets its prompts through. Merely looking at a job must not
   * do so, since somebody else may be feeding it.
   */
  public synchronized void feedInput() {
    if (feeder == null && !inputIsOver && Specs.readsInput(job.job())) {
      feeder = InputFeeder.start(log.launcher(), typed, true, progress(Topic.LOG));
    }
  }

  private void followLog() {
    try {
      JobState ended = log.follow(this::print);
      show(ended);
      if (ended.phase() == JobPhase.FAILED && !lastRemark.contains(ended.message())) {
        console.say(job.name() + " failed: " + ended.message());
      }
      end.complete(ended);
    } catch (Problem e) {
      console.say(e.getMessage());
    } catch (InterruptedException closed) {
      // Nobody reads any more.
    } finally {
      console.endLog();
      stopInput();
    }
  }

  private void print(LogEntry entry, Position unused) {
    console.status().notice(Topic.LOG, "");
    lastRemark = entry.author().equals(RankName.ANOLE) ? entry.text().text() : lastRemark;
    console.write(entry);
  }

  private void followState() {
    WaitReport waits = new WaitReport(progress(Topic.WAIT));
    Vigil.Listener listener =
        new Vigil.Listener() {
          @Override
          public void seen(JobState state) {
            show(state);
            if (!state.hasEnded()) {
              var unused = waits.tell(state);
            }
          }

          @Override
          public void deleted(MpiJob gone) {
            console.status().end("Deleted");
          }
        };
    try {
      vigil(Topic.CLUSTER).await(List.of(job.job()), listener);
    } catch (Problem e) {
      console.status().notice(Topic.CLUSTER, Tasks.sentence(e));
    } catch (InterruptedException closed) {
      // Nobody looks any more.
    }
  }

  private void show(JobState state) {
    if (state.hasEnded()) {
      console.status().end(state.exitCode().orElseThrow(), state.wasCancelled());
    } else {
      console.status().become(state.phase().text());
    }
  }

  private Vigil vigil(Topic topic) {
    return new Vigil(
        job.target(),
        trouble ->
            console
                .status()
                .notice(topic, trouble.map(e -> Tasks.sentence(e) + " Trying again.").orElse("")));
  }

  private Progress progress(Topic topic) {
    return new Progress() {
      @Override
      public void waiting(String what) {
        // The log never takes its "reconnecting" back, and the state's thread says why anyway.
        if (topic != Topic.LOG || !what.equals(JobLog.RECONNECTING)) {
          console.status().notice(topic, Tasks.sentence(what));
        }
      }

      @Override
      public void note(String sentence) {
        console.say(sentence);
      }
    };
  }

  private Thread thread(String what, Runnable work) {
    return Thread.ofPlatform().daemon().name("Anole " + what + ": " + job.name()).unstarted(work);
  }

  private synchronized void stopInput() {
    inputIsOver = true;
    console.offerInput(null);
    if (feeder != null) {
      feeder.close();
    }
  }

  /** Returns at once, and leaves the job as it is. */
  @Override
  public void close() {
    threads.forEach(Thread::interrupt);
  }
}
