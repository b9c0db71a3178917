package dev.anole.runtime.pmix;

import static java.util.Objects.requireNonNull;

import dev.anole.runtime.os.Native;
import dev.anole.runtime.os.SharedLibrary;
import java.lang.foreign.Arena;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The runtime's own copy of libpmix. */
final class Library {
  private final SharedLibrary library;
  private final Map<Long, Runnable> tasks = new ConcurrentHashMap<>();
  private final AtomicLong taskIds = new AtomicLong();
  private final long nobody = Abi.proc(Arena.global(), "anole-nobody", 0);

  /** A {@code pmix_op_cbfunc_t} that runs the task whose id is its callback data. */
  final long runTask = Native.pointerTo(words -> run(words[1]));

  /** A {@code pmix_release_cbfunc_t} that frees its callback data. */
  final long free = Native.LIBC.address("free");

  /** Loads the library, which reads its settings from this process's environment. */
  Library(String prefix) {
    try (Arena arena = Arena.ofConfined()) {
      Map.of(
              "PMIX_PREFIX",
              prefix,
              "PMIX_MCA_mca_base_component_path",
              prefix + "/lib/pmix",
              // The shared-memory store ties client and server to one release of the library.
              "PMIX_MCA_gds",
              "hash",

              // The coordinator must see every fence, to know who is in MPI_Init or MPI_Finalize.
              "PMIX_MCA_pmix_server_fence_localonly_opt",
              "0")
          .forEach(
              (name, value) ->
                  Native.libc("setenv", Native.copy(arena, name), Native.copy(arena, value), 1));
    }
    library = SharedLibrary.load(prefix + "/lib/libpmix.so.2");
  }

  void call(String function, long... words) {
    library.call(function, words);
  }

  /** Calls a function that returns a {@code pmix_status_t}, and insists on success. */
  void require(String function, long... words) {
    int status = (int) library.call(function, words);
    if (status != Abi.SUCCESS && status != Abi.OPERATION_SUCCEEDED) {
      throw new IllegalStateException(function + " failed with PMIx status " + status);
    }
  }

  /** Returns the callback data that makes {@link #runTask} run this task, once. */
  long task(Runnable task) {
    long id = taskIds.incrementAndGet();
    tasks.put(id, task);
    return id;
  }

  /**
   * Runs a task on the library's progress thread, where completions belong: some touch a client's
   * send queue without a lock. Deregistering an unknown client does nothing but call back there.
   */
  void onProgressThread(Runnable task) {
    call("PMIx_server_deregister_client", nobody, runTask, task(task));
  }

  /** Waits until what has been handed to the progress thread so far has been run there. */
  void catchUp() {
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    onProgressThread(() -> done.complete(true));
    done.join();
  }

  private int run(long id) {
    requireNonNull(tasks.remove(id)).run();
    return 0;
  }
}
