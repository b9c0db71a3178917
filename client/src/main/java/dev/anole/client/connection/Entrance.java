package dev.anole.client.connection;

import dev.anole.client.Problem;
import dev.anole.client.Progress;
import dev.anole.protocol.door.Door;
import dev.anole.protocol.files.Transfer;
import dev.anole.protocol.files.Trouble;
import dev.anole.protocol.link.Conduit;
import java.io.EOFException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A way to a launcher's or a store's door, in a pod or on this machine. */
public interface Entrance {
  /** Fails with an {@link IOException} if trying again may help. */
  Visit enter() throws IOException, InterruptedException;

  /** What is done behind a door. It must be safe to begin again. */
  interface Errand<T extends @Nullable Object> {
    T run(Door door) throws IOException;
  }

  /** Runs an errand, and begins it again a few times if the connection is lost. */
  default <T extends @Nullable Object> T visit(String doing, Progress progress, Errand<T> errand)
      throws InterruptedException {
    return repeat(5, doing, progress, errand);
  }

  /** As {@link #visit}, for a transfer, which is worth a minute of waiting for the network. */
  default <T extends @Nullable Object> T persist(String doing, Progress progress, Errand<T> errand)
      throws InterruptedException {
    return repeat(12, doing, progress, errand);
  }

  private <T extends @Nullable Object> T repeat(
      int mostTries, String doing, Progress progress, Errand<T> errand)
      throws InterruptedException {
    for (int tries = 1; ; tries++) {
      String why;
      try (Visit visit = enter()) {
        return errand.run(visit.door());
      } catch (Transfer.Refusal | Conduit.VersionMismatch | java.nio.file.FileSystemException e) {
        throw Problem.failed("cannot " + doing + ": " + Trouble.describe(e));
      } catch (IOException e) {
        why = e instanceof EOFException ? "the connection was lost" : Trouble.describe(e);
      } catch (Problem e) {
        if (e.kind() != Problem.Kind.UNREACHABLE) {
          throw e;
        }
        why = e.getMessage();
      }
      if (tries == mostTries) {
        throw new Problem(Problem.Kind.UNREACHABLE, "cannot " + doing + ": " + why);
      }
      progress.waiting("trying again to " + doing + ": " + why);
      Thread.sleep(250L << Math.min(tries, 5));
    }
  }
}
