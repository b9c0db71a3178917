package dev.anole.runtime.store;

import dev.anole.protocol.door.Door;
import dev.anole.protocol.files.Transfer;
import dev.anole.protocol.files.Trouble;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.link.Identity;
import dev.anole.protocol.link.Link;
import dev.anole.protocol.link.Tls;
import dev.anole.runtime.files.Fetching;
import dev.anole.runtime.files.FileLinks;
import dev.anole.runtime.files.Shelf;
import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.Holdings;
import dev.anole.runtime.message.StoreWire;
import dev.anole.runtime.message.StoreWire.FromStore;
import dev.anole.runtime.message.StoreWire.ToStore;
import dev.anole.runtime.startup.CoordinatorSearch;
import dev.anole.runtime.startup.Daemons;
import dev.anole.runtime.startup.Redial;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Keeps the store in touch with whichever coordinator its job has. */
final class CoordinatorLine {

  private final Tls tls;
  private final FileLinks links;
  private final int filePort;
  private final Shelf shelf;
  private final Uploads uploads;
  private final StoredLog log;
  private final BlockingQueue<Chore.Fetch> fetches = new LinkedBlockingQueue<>();
  private @Nullable Link<ToStore, FromStore> link;
  private @Nullable Endpoint coordinator;
  private long fetched;
  private String fetchProblem = "";

  CoordinatorLine(
      Tls tls, FileLinks links, int filePort, Shelf shelf, Uploads uploads, StoredLog log) {
    this.tls = tls;
    this.links = links;
    this.filePort = filePort;
    this.shelf = shelf;
    this.uploads = uploads;
    this.log = log;
  }

  /** Returns when the job is over. */
  void run() throws InterruptedException {
    Daemons.start("fetcher", this::keepFetching);
    Daemons.start("log-keeper", this::keepLog);
    Daemons.start(
        "pulse",
        () -> {
          while (true) {
            Thread.sleep(Door.PULSE);
            changed();
          }
        });
    CoordinatorSearch.keepUp(tls, -1, Optional.empty(), this::converse);
  }

  synchronized void changed() {
    if (link != null) {
      Holdings holdings =
          new Holdings(
              new Endpoint(link.localHost(), filePort), shelf.names(), fetched, fetchProblem);
      link.send(new FromStore.Status(holdings, uploads.idle()));
    }
  }

  private boolean converse(Endpoint address, Redial redial) throws InterruptedException {
    try (Link<ToStore, FromStore> fresh = dial(address)) {
      use(fresh, address);
      while (true) {
        if (fresh.receive() instanceof ToStore.Get(Chore.Fetch fetch)) {
          fetches.add(fetch);
        }
        redial.succeeded();
      }
    } catch (IOException e) {
      use(null, null);
      redial.failed("the coordinator at " + address, e);
      return true;
    }
  }

  private Link<ToStore, FromStore> dial(Endpoint address) throws IOException {
    Link<ToStore, FromStore> fresh =
        Link.dial(
            address,
            tls,
            StoreWire.STORE,
            new Identity(Identity.Role.COORDINATOR, tls.self().job()));
    fresh.giveUpAfter(StoreWire.LONGEST_SILENCE);
    return fresh;
  }

  private synchronized void use(
      @Nullable Link<ToStore, FromStore> fresh, @Nullable Endpoint address) {
    link = fresh;
    coordinator = address;
    changed();
    notifyAll();
  }

  private synchronized Endpoint awaitCoordinator(@Nullable Endpoint done)
      throws InterruptedException {
    while (coordinator == null || coordinator.equals(done)) {
      wait();
    }
    return coordinator;
  }

  private void keepFetching() throws InterruptedException {
    while (true) {
      Chore.Fetch fetch = fetches.take();
      String problem = "";
      try {
        Fetching.fetch(fetch, shelf, links);
      } catch (IOException e) {
        problem = Trouble.describe(e);
      }
      synchronized (this) {
        fetched = fetch.id();
        fetchProblem = problem;
        changed();
      }
    }
  }

  private void keepLog() throws InterruptedException {
    Redial redial = new Redial();
    Endpoint done = null;
    while (true) {
      Endpoint address = awaitCoordinator(done);
      try (Link<ToStore, FromStore> fresh = dial(address)) {
        fresh.as(StoreWire.STORE).send(new FromStore.WantsLog());
        new Door(fresh.as(StoreWire.STORE)).readLog(log.resume(), true, log);
        done = address;
      } catch (Transfer.Refusal notWanted) {
        return;
      } catch (IOException e) {
        redial.failed("or keep the log of the coordinator at " + address, e);
      }
    }
  }
}
