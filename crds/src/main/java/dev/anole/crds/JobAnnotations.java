package dev.anole.crds;

import java.util.Optional;

/** What a client says to the operator by annotating an MPIJob. */
public final class JobAnnotations {
  /**
   * Asks for the store pod of a job that has ended, is queued or is suspended. Each new value
   * starts it once, and it ends by itself when it has had no visitor for a minute.
   */
  public static final String OPEN_STORE = MpiJob.GROUP + "/open-store";

  /**
   * Says that all the output of a job that has ended has been fetched and verified, so that {@code
   * ttlAfterFinished} may delete it. The value is the job's UID, which a copy of the job has not.
   */
  public static final String FETCHED = MpiJob.GROUP + "/fetched";

  private JobAnnotations() {}

  public static Optional<String> requestToOpenStore(MpiJob job) {
    return value(job, OPEN_STORE);
  }

  public static boolean isFetched(MpiJob job) {
    return value(job, FETCHED).filter(uid -> uid.equals(job.getMetadata().getUid())).isPresent();
  }

  private static Optional<String> value(MpiJob job, String key) {
    return Optional.ofNullable(job.getMetadata().getAnnotations()).map(all -> all.get(key));
  }
}
