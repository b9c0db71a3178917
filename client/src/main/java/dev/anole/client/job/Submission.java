package dev.anole.client.job;

import static java.util.Objects.requireNonNullElse;

import dev.anole.client.Problem;
import dev.anole.client.Progress;
import dev.anole.client.Sizes;
import dev.anole.client.Specs;
import dev.anole.client.files.PackedJob;
import dev.anole.client.files.Upload;
import dev.anole.crds.MpiJob;
import dev.anole.crds.Site;
import dev.anole.crds.StoreSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Creates some jobs and uploads their files: all of them, or none. */
public final class Submission {
  private static final long GIB = 1L << 30;

  /** The chart's, for a site that does not say. */
  private static final String DEFAULT_SIZE = "10Gi";

  private final Jobs jobs;
  private final Progress progress;
  private final List<MpiJob> unfinished = new ArrayList<>();
  private boolean abandoned;

  public Submission(Jobs jobs, Progress progress) {
    this.jobs = jobs;
    this.progress = progress;
  }

  /** Returns the jobs as the cluster has stored them. */
  public List<MpiJob> submit(List<PackedJob> packed, Site site) throws InterruptedException {
    List<PackedJob> sized = packed.stream().map(job -> withStorage(job, site)).toList();
    if (sized.size() > 1) {
      sized.forEach(job -> create(job.job(), true));
    }
    try {
      List<MpiJob> created = new ArrayList<>();
      for (PackedJob job : sized) {
        created.add(createAndNote(job.job()));
        if (job.upload().isPresent()) {
          upload(created.getLast(), job.upload().get());
        }
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
      }
      finish();
      return created;
    } finally {
      abandon();
    }
  }

  /** Deletes what an unfinished {@link #submit} has created. Any thread may call it. */
  public synchronized void abandon() {
    abandoned = true;
    boolean interrupted = Thread.interrupted(); // It would fail the requests.
    for (MpiJob job : unfinished.reversed()) {
      String name = job.getMetadata().getName();
      try {
        jobs.delete(job);
        progress.note("deleted " + name + ", because it was not submitted in full");
      } catch (Problem e) {
        progress.warn(
            name + " was not submitted in full, and could not be deleted: " + e.getMessage());
      }
    }
    unfinished.clear();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized MpiJob createAndNote(MpiJob job) {
    requireNotAbandoned();
    // A request that an interrupt cut short could leave a job that nobody knows to delete.
    try {
      unfinished.add(
          CompletableFuture.supplyAsync(() -> create(job, false), Thread::startVirtualThread)
              .join());
    } catch (CompletionException e) {
      if (!(e.getCause() instanceof Problem known)) {
        throw e;
      } else if (known.kind() == Problem.Kind.UNREACHABLE
          && Thread.currentThread().isInterrupted()) {
        progress.warn(known.getMessage());
      }
      throw known;
    }
    return unfinished.getLast();
  }

  private synchronized void finish() {
    requireNotAbandoned();
    unfinished.clear();
  }

  private void requireNotAbandoned() {
    if (abandoned) {
      throw Problem.failed("the submission was interrupted");
    }
  }

  private MpiJob create(MpiJob job, boolean dryRun) {
    try {
      return jobs.create(job, dryRun);
    } catch (Problem e) {
      if (e.getCause() instanceof KubernetesClientException refusal && refusal.getCode() == 409) {
        throw Problem.badInput("there is a job " + job.getMetadata().getName() + " already")
            .with(Problem.Remedy.CHOOSE_ANOTHER_NAME);
      } else if (e.kind() == Problem.Kind.UNREACHABLE && !dryRun) {
        throw new Problem(
            e.kind(),
            e.getMessage()
                + "; "
                + job.getMetadata().getName()
                + " may have been created all the same",
            e);
      }
      throw e;
    }
  }

  private void upload(MpiJob job, Upload upload) throws InterruptedException {
    new Doors(jobs, job)
        .store(progress)
        .persist("upload the sandbox", progress, door -> upload.send(door, progress));
  }

  /** Makes sure that the job's store can be had, with room for its sandbox beside its output. */
  static PackedJob withStorage(PackedJob packed, Site site) {
    if (!Specs.plan(packed.job()).workflow().needsLastingStore()) {
      return packed;
    }
    StoreSpec store =
        requireNonNullElse(packed.job().getSpec().store(), new StoreSpec(null, null, null));
    Optional<String> problem = site.storageProblem(store);
    if (problem.isPresent()) {
      throw new Problem(Problem.Kind.NOT_SET_UP, problem.get());
    }
    long sandbox = packed.upload().map(Upload::bytes).orElse(0L);
    if (store.size() != null && bytes(store.size()) < sandbox) {
      throw Problem.badInput(
          "store.size is " + store.size() + ", and the sandbox alone has " + Sizes.text(sandbox));
    }
    long usual =
        bytes(
            Optional.ofNullable(site.storage())
                .map(Site.Storage::defaultSize)
                .orElse(DEFAULT_SIZE));
    if (store.claimName() != null || store.size() != null || sandbox < usual / 10) {
      return packed;
    }
    // The tenth is for the file system itself.
    String size = Math.ceilDiv(usual + sandbox + sandbox / 10, GIB) + "Gi";
    return packed.with(
        Specs.with(
            packed.job(), Map.of("store", new StoreSpec(null, store.storageClassName(), size))));
  }

  private static long bytes(String size) {
    try {
      return new Quantity(size).getNumericalAmount().longValue();
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw Problem.badInput("store.size must be a size such as 50Gi, but is \"" + size + "\"");
    }
  }
}
