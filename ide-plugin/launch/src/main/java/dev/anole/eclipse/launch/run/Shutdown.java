package dev.anole.eclipse.launch.run;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchListener;
import org.eclipse.ui.PlatformUI;

/**
 * Lets go of jobs when the workbench has closed. That is before the bundles stop, when the debug
 * framework terminates every launch that still goes on.
 */
public final class Shutdown implements IWorkbenchListener {
  /** For all farewells together. */
  static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

  private static final Set<Runnable> FAREWELLS = ConcurrentHashMap.newKeySet();

  static {
    PlatformUI.getWorkbench().addWorkbenchListener(new Shutdown());
  }

  /** Takes a farewell back. */
  public interface Registration {
    void withdraw();
  }

  private Shutdown() {}

  /** The farewell gets a thread of its own, and may block. */
  public static Registration register(Runnable farewell) {
    FAREWELLS.add(farewell);
    return () -> FAREWELLS.remove(farewell);
  }

  @Override
  public boolean preShutdown(IWorkbench workbench, boolean forced) {
    return true;
  }

  @Override
  public void postShutdown(IWorkbench workbench) {
    sayFarewell();
  }

  public static void sayFarewell() {
    List<Thread> threads = FAREWELLS.stream().map(Thread.ofPlatform().daemon()::start).toList();
    long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
    try {
      for (Thread thread : threads) {
        thread.join(Duration.ofNanos(deadline - System.nanoTime()));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
