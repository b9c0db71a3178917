package dev.anole.runtime.pmix;

import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Recovery;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.RankServices;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import dev.anole.runtime.model.WorldMap;
import dev.anole.runtime.os.Descriptors;
import dev.anole.runtime.os.Native;
import dev.anole.runtime.pmix.Abi.Attribute;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The PMIx server that a worker's ranks talk to. Its methods wait for the library's progress
 * thread, so they are for the agent's main thread alone.
 */
public final class PmixServer {
  /** Node ranks have 16 bits, and the highest values are reserved. */
  private static final int NODE_RANKS = 60_000;

  private final Library library;
  private final UlfmCheck ulfm = new UlfmCheck();
  private final Upcalls upcalls;
  private final int worker;
  private final long self;
  private final long addressReady;
  private final Map<Long, RankId> awaitingAddress = new ConcurrentHashMap<>();
  private long addressRequests;
  private int nextNodeRank;

  /**
   * @param prefix where libpmix is installed
   * @param folder for the library's rendezvous files
   */
  public PmixServer(
      String prefix, int worker, String workerName, Path folder, RankServices services) {
    this.worker = worker;
    library = new Library(prefix);
    String namespace = "anole-agent-" + worker;
    self = Abi.proc(Arena.global(), namespace, 0);
    // (status, data, size, cbdata)
    addressReady =
        Native.pointerTo(
            w -> {
              RankId rank = awaitingAddress.remove(w[3]);
              if (rank != null && (int) w[0] == Abi.SUCCESS) {
                services.tell(new Event.Address(rank, Bytes.of(Native.bytes(w[1], w[2]))));
              }
              return 0;
            });
    List<Attribute> infos =
        List.of(
            Attribute.text("pmix.srv.nspace", namespace),
            Attribute.rank("pmix.srv.rank", 0),
            Attribute.text("pmix.srvr.tmpdir", folder.toString()),
            Attribute.text("pmix.sys.tmpdir", folder.toString()),
            Attribute.text("pmix.hname", workerName),
            // Saves each rank its own survey of the hardware, a third of MPI_Init.
            Attribute.flag("pmix.srvr.share"));
    upcalls = new Upcalls(library, ulfm, services);
    library.require(
        "PMIx_server_init", upcalls.table(), Abi.infos(Arena.global(), infos), infos.size());
    // libpmix leaves Nagle on, so whatever follows a failure notice to a rank would wait 40 ms.
    Descriptors.sendWithoutDelay();
  }

  /** Makes a world known, with or without ranks on this worker. */
  public void register(WorldMap world, JobPlan plan, Path folder) {
    if (plan.recovery() == Recovery.SPAWN) {
      upcalls.expectUlfm();
    }
    List<Integer> local = world.ranksOn(worker);
    List<Attribute> infos =
        WorldInfo.of(
            world, worker, Math.max(plan.universeSize(), world.size()), nextNodeRank, folder);
    nextNodeRank = (nextNodeRank + local.size()) % NODE_RANKS;
    try (Arena arena = Arena.ofConfined()) {
      long namespace = Abi.namespace(arena, world.id());
      library.require(
          "PMIx_server_register_nspace",
          namespace,
          local.size(),
          Abi.infos(arena, infos),
          infos.size(),
          0,
          0);
      long user = Native.libc("geteuid");
      long group = Native.libc("getegid");
      for (int rank : local) {
        long proc = Abi.proc(arena, new RankId(world.id(), rank));
        library.require("PMIx_server_register_client", proc, user, group, 0, 0, 0);
      }
    }
  }

  /** Returns the {@code NAME=value} settings that lead a rank to this server. */
  public List<String> admit(RankId rank) {
    try (Arena arena = Arena.ofConfined()) {
      long proc = Abi.proc(arena, rank);
      long result = Native.allocate(arena, Long.BYTES);
      library.require("PMIx_server_setup_fork", proc, result);
      List<String> settings = Native.strings(Native.word(result));
      library.call("PMIx_Argv_free", Native.word(result));
      // The address goes to the coordinator unasked, to be served even after this worker's death.
      awaitingAddress.put(++addressRequests, rank);
      library.require("PMIx_server_dmodex_request", proc, addressReady, addressRequests);
      return settings;
    }
  }

  public boolean isBeforeFinalize(RankId rank) {
    return ulfm.isBeforeFinalize(rank);
  }

  /** Open MPI takes each process named in the event for dead, and aborts on most other codes. */
  public void announceDeath(RankId dead) {
    Arena arena = Arena.ofShared();
    List<Attribute> infos =
        List.of(
            Attribute.proc("pmix.evproc", dead),
            Attribute.flag("pmix.evnondef"),
            Attribute.flag("pmix.evnocache")); // Or old deaths would be replayed to newcomers.
    library.require(
        "PMIx_Notify_event",
        Abi.ERR_PROC_TERM_WO_SYNC,
        self,
        Abi.RANGE_LOCAL,
        Abi.infos(arena, infos),
        infos.size(),
        library.runTask,
        library.task(arena::close));
  }

  /** None of the world's ranks may still be running here. */
  public void forget(WorldId world) {
    ulfm.forget(world);
    library.catchUp(); // An answer about this world must not be overtaken by its removal.
    awaitingAddress.values().removeIf(rank -> rank.world().equals(world));
    try (Arena arena = Arena.ofConfined()) {
      library.call("PMIx_server_deregister_nspace", Abi.namespace(arena, world), 0, 0);
    }
  }
}
