package dev.anole.runtime.pmix;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.anole.protocol.link.Bytes;
import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Publication;
import dev.anole.runtime.message.RankServices;
import dev.anole.runtime.message.Request;
import dev.anole.runtime.message.Request.Collective;
import dev.anole.runtime.message.Tolerance;
import dev.anole.runtime.model.App;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import dev.anole.runtime.os.Native;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Turns what libpmix asks of its host into events and requests, and answers back into callbacks.
 * Each upcall runs on the library's progress thread: it copies its arguments and never blocks. The
 * comment on each gives the C arguments that index its words.
 */
final class Upcalls {
  /** The library copies its whole table, so this covers releases with a longer one. */
  private static final int TABLE_SLOTS = 64;

  /** MPIX_ERR_PROC_FAILED: Open MPI 5 hands a PMIx status that it does not know to the program. */
  private static final int PROC_FAILED = 75;

  private static final Duration FOR_EVER = Duration.ofDays(36_500);

  private final Library library;
  private final RankServices services;
  private final UlfmCheck ulfm;
  private volatile boolean needsUlfm;

  Upcalls(Library library, UlfmCheck ulfm, RankServices services) {
    this.ulfm = ulfm;
    this.library = library;
    this.services = services;
  }

  /** From now on, ranks must have ULFM, and what it finds out by itself is passed on. */
  void expectUlfm() {
    if (needsUlfm) {
      return;
    }
    needsUlfm = true;
    long code = Native.allocate(Arena.global(), Integer.BYTES);
    Native.MEMORY.set(JAVA_INT, code, Abi.ERR_PROC_TERM_WO_SYNC);
    library.call(
        "PMIx_Register_event_handler", code, 1, 0, 0, Native.pointerTo(this::noticed), 0, 0);
  }

  /**
   * (id, status, source, info, ninfo, results, nresults, cbfunc, cbdata): a rank has seen a peer
   * die.
   */
  private int noticed(long[] w) {
    try {
      Abi.Value dead = Abi.readInfos(w[3], w[4]).get("pmix.evproc");
      if (dead != null && w[2] != 0 && ulfm.isBeforeFinalize(Abi.readProc(w[2]))) {
        services.tell(new Event.Noticed(Abi.readProc(w[2]), dead.proc()));
      }
    } catch (IllegalArgumentException e) {
      // The source is no rank, but this agent or the library.
    }
    if (w[7] != 0) {
      Native.call(w[7], Abi.SUCCESS, 0, 0, 0, 0, w[8]);
    }
    return 0;
  }

  /** Builds a {@code pmix_server_module_t}. */
  long table() {
    MemorySegment table = Arena.global().allocate(JAVA_LONG, TABLE_SLOTS);
    install(table, 0, this::connected);
    install(table, 1, w -> tell(new Event.Finalized(Abi.readProc(w[0]))));
    install(table, 2, this::abort);
    install(table, 3, this::fence);
    install(table, 4, this::directModex);
    install(table, 5, this::publish);
    install(table, 6, this::lookup);
    install(table, 7, this::unpublish);
    install(table, 8, this::spawn);
    install(table, 9, w -> meet(Collective.Kind.CONNECT, w));
    install(table, 10, w -> meet(Collective.Kind.DISCONNECT, w));
    install(table, 14, _ -> Abi.OPERATION_SUCCEEDED); // notify_event: only our own come here.
    install(table, 17, this::log);
    return table.address();
  }

  private static void install(MemorySegment table, int slot, Native.Callback upcall) {
    Native.Callback guarded =
        words -> {
          try {
            return upcall.call(words);
          } catch (IllegalArgumentException e) {
            return Abi.ERR_BAD_PARAM; // A rank's bad request must not end its worker.
          }
        };
    table.setAtIndex(JAVA_LONG, slot, Native.pointerTo(guarded));
  }

  private int tell(Event event) {
    services.tell(event);
    return Abi.OPERATION_SUCCEEDED;
  }

  /** (proc, object, cbfunc, cbdata). Replacements are not checked: that would slow each repair. */
  private int connected(long[] w) {
    RankId rank = Abi.readProc(w[0]);
    boolean check = needsUlfm && rank.world().isFirst();
    return tell(new Event.Initialized(rank, check ? ulfm.of(rank) : Tolerance.ASSUMED));
  }

  /**
   * (proc, object, status, message, procs, nprocs, cbfunc, cbdata). The caller waits to be killed.
   */
  private int abort(long[] w) {
    services.tell(new Event.Aborted(Abi.readProc(w[0]), (int) w[2]));
    return Abi.SUCCESS;
  }

  /** (procs, nprocs, info, ninfo, data, ndata, cbfunc, cbdata). The data is ours to free. */
  private int fence(long[] w) {
    Bytes data = Bytes.of(Native.bytes(w[4], w[5]));
    Native.libc("free", w[4]);
    return ask(
        new Collective(Collective.Kind.FENCE, Abi.readProcs(w[0], w[1]), data),
        answer -> deliver(answer, w[6], w[7]));
  }

  /** (proc, info, ninfo, cbfunc, cbdata) */
  private int directModex(long[] w) {
    return ask(new Request.AddressOf(Abi.readProc(w[0])), answer -> deliver(answer, w[3], w[4]));
  }

  /** (procs, nprocs, info, ninfo, cbfunc, cbdata) */
  private int meet(Collective.Kind kind, long[] w) {
    return askForStatus(new Collective(kind, Abi.readProcs(w[0], w[1]), Bytes.EMPTY), w[4], w[5]);
  }

  /** (proc, info, ninfo, cbfunc, cbdata). Directives and data share the array. */
  private int publish(long[] w) {
    RankId publisher = Abi.readProc(w[0]);
    Map<String, Abi.Value> infos = Abi.readInfos(w[1], w[2]);
    Abi.Value persistence = infos.get("pmix.persist");
    List<Publication> names = new ArrayList<>();
    infos.forEach(
        (key, value) -> {
          if (!key.startsWith("pmix.")) {
            names.add(new Publication(publisher, key, value.bytes(), value.isBinary()));
          }
        });
    boolean readOnce = persistence != null && persistence.int8() == Abi.PERSIST_FIRST_READ;
    return askForStatus(new Request.Publish(names, readOnce), w[3], w[4]);
  }

  /** (proc, keys, info, ninfo, cbfunc, cbdata) */
  private int lookup(long[] w) {
    Map<String, Abi.Value> directives = Abi.readInfos(w[2], w[3]);
    Abi.Value timeout = directives.get("pmix.timeout");
    Duration limit =
        timeout == null || timeout.int32() <= 0 ? FOR_EVER : Duration.ofSeconds(timeout.int32());
    Duration patience = directives.containsKey("pmix.wait") ? limit : Duration.ZERO;
    return ask(
        new Request.Lookup(Abi.readProc(w[0]), Native.strings(w[1]), patience),
        answer -> {
          List<Publication> names =
              answer instanceof Answer.Found found ? found.names() : List.of();
          try (Arena arena = Arena.ofConfined()) {
            Native.call(w[4], status(answer), Abi.publications(arena, names), names.size(), w[5]);
          }
        });
  }

  /** (proc, keys, info, ninfo, cbfunc, cbdata) */
  private int unpublish(long[] w) {
    return askForStatus(
        new Request.Unpublish(Abi.readProc(w[0]), Native.strings(w[1])), w[4], w[5]);
  }

  /** (proc, job_info, ninfo, apps, napps, cbfunc, cbdata) */
  private int spawn(long[] w) {
    List<App> apps = new ArrayList<>();
    for (long i = 0; i < w[4]; i++) {
      apps.add(readApp(w[3] + i * Abi.APP_SIZE));
    }
    return ask(
        new Request.Spawn(Abi.readProc(w[0]), apps),
        answer -> {
          String namespace =
              answer instanceof Answer.Spawned(WorldId world) ? world.namespace() : "";
          try (Arena arena = Arena.ofConfined()) {
            Native.call(w[5], status(answer), Abi.proc(arena, namespace, 0), w[6]);
          }
        });
  }

  private static App readApp(long app) {
    List<String> command = new ArrayList<>();
    command.add(Native.string(Native.word(app + Abi.APP_COMMAND)));
    Native.strings(Native.word(app + Abi.APP_ARGV)).stream().skip(1).forEach(command::add);
    Abi.Value wdir =
        Abi.readInfos(Native.word(app + Abi.APP_INFO), Native.word(app + Abi.APP_INFO_COUNT))
            .get("pmix.wdir");
    return new App(
        command,
        Native.strings(Native.word(app + Abi.APP_ENV)),
        List.of(),
        wdir == null ? Native.string(Native.word(app + Abi.APP_CWD)) : wdir.bytes().text(),
        Native.int32(app + Abi.APP_MAX_PROCS));
  }

  /** (proc, data, ndata, directives, ndirs, cbfunc, cbdata): Open MPI's own error texts. */
  private int log(long[] w) {
    try {
      Abi.Value text = Abi.readInfos(w[1], w[2]).get("pmix.log.stderr");
      if (text != null) {
        services.printError(Abi.readProc(w[0]), text.bytes());
      }
    } finally {
      if (w[5] != 0) {
        library.onProgressThread(() -> Native.call(w[5], Abi.SUCCESS, w[6]));
      }
    }
    return Abi.SUCCESS;
  }

  private int askForStatus(Request request, long callback, long callbackData) {
    return ask(request, answer -> Native.call(callback, status(answer), callbackData));
  }

  private int ask(Request request, Consumer<Answer> completion) {
    services.ask(request, answer -> library.onProgressThread(() -> completion.accept(answer)));
    return Abi.SUCCESS;
  }

  /** Calls a {@code pmix_modex_cbfunc_t}. The library reads the data later, and then frees it. */
  private void deliver(Answer answer, long callback, long callbackData) {
    if (answer instanceof Answer.Data(Bytes data) && data.size() > 0) {
      long copy = Native.libc("malloc", data.size());
      MemorySegment.copy(data.array(), 0, Native.MEMORY, JAVA_BYTE, copy, data.size());
      Native.call(callback, Abi.SUCCESS, copy, data.size(), callbackData, library.free, copy);
    } else {
      Native.call(callback, status(answer), 0, 0, callbackData, 0, 0);
    }
  }

  private static int status(Answer answer) {
    if (!(answer instanceof Answer.Denied(Answer.Reason reason))) {
      return Abi.SUCCESS;
    }
    return switch (reason) {
      case NOT_FOUND -> Abi.ERR_NOT_FOUND;
      case DUPLICATE -> Abi.ERR_DUPLICATE_KEY;
      case NO_ROOM -> Abi.ERR_OUT_OF_RESOURCE;
      case TIMED_OUT -> Abi.ERR_TIMEOUT;
      case CANNOT_START -> Abi.ERR_JOB_FAILED_TO_LAUNCH;
      case PEER_LOST -> PROC_FAILED;
    };
  }
}
