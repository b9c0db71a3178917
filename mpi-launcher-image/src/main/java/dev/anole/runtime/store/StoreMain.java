package dev.anole.runtime.store;

import dev.anole.protocol.door.Door;
import dev.anole.protocol.door.FromDoor;
import dev.anole.protocol.door.ToDoor;
import dev.anole.protocol.door.UnixSockets;
import dev.anole.protocol.files.Transfer;
import dev.anole.protocol.files.Trouble;
import dev.anole.protocol.link.Conduit;
import dev.anole.protocol.link.Tls;
import dev.anole.protocol.manager.RuntimeEnvironment;
import dev.anole.runtime.files.FileLinks;
import dev.anole.runtime.files.FileRequest;
import dev.anole.runtime.files.Shelf;
import dev.anole.runtime.startup.Daemons;
import dev.anole.runtime.startup.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** The store's program: keeps a job's sandbox, output files and log in one folder. */
public final class StoreMain {
  /** Names the layout of the folder. Later releases must be able to read every earlier one. */
  private static final String FORMAT = "anole-store-1";

  private static final Duration LONGEST_IDLE = Duration.ofSeconds(60);

  private final Shelf shelf;
  private final Uploads uploads;
  private final StoredOutput output;
  private final StoredLog log;
  private final AtomicInteger visitors = new AtomicInteger();
  private volatile long lastVisit = System.nanoTime();

  private StoreMain(Path folder) throws IOException {
    Path format = Files.createDirectories(folder).resolve("format");
    if (!Files.exists(format) || Files.size(format) == 0) {
      Files.writeString(format, FORMAT + "\n");
    } else if (!Files.readString(format).strip().equals(FORMAT)) {
      throw new IOException("a later release of Anole has written it");
    }
    shelf = new Shelf(folder.resolve("sandbox"), true);
    shelf.drop(_ -> false);
    uploads = new Uploads(shelf);
    output = new StoredOutput(folder);
    log = new StoredLog(folder.resolve("log"));
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    Daemons.dieTogether();
    Daemons.tether(() -> System.exit(0));
    Path folder = Path.of(Settings.required(RuntimeEnvironment.WORKSPACE));
    StoreMain store;
    try {
      store = new StoreMain(folder);
    } catch (IOException e) {
      System.err.println("anole: the store cannot use its volume: " + Trouble.describe(e));
      System.exit(1);
      return;
    }
    store.run();
    System.exit(0);
  }

  private void run() throws IOException, InterruptedException {
    UnixSockets.serve(Settings.door(), Door.INSIDE, this::host);
    if (Settings.optional(RuntimeEnvironment.CREDENTIAL).isPresent()) {
      Tls tls = Settings.tls();
      FileLinks links = new FileLinks(tls);
      CoordinatorLine line =
          new CoordinatorLine(tls, links, links.listen(this::serve), shelf, uploads, log);
      uploads.whenComplete(line::changed);
      line.run();
      lastVisit = System.nanoTime();
    }
    while (visitors.get() > 0 || System.nanoTime() - lastVisit < LONGEST_IDLE.toNanos()) {
      Thread.sleep(Duration.ofSeconds(1));
    }
  }

  private void serve(FileRequest request, Conduit<?, ?> conduit) throws IOException {
    switch (request) {
      case FileRequest.GetBundle(String name) -> shelf.serve(name, conduit);
      case FileRequest.PutOutput put -> output.receive(put, conduit);
      default -> Transfer.refuse(conduit, "this is the job's store, not a worker");
    }
  }

  private void host(Conduit<ToDoor, FromDoor> visitor, Closeable connection) throws IOException {
    visitors.incrementAndGet();
    try {
      while (true) {
        switch (visitor.receive()) {
          case ToDoor.Upload() -> uploads.receive(visitor, connection);
          case ToDoor.Download() -> output.send(visitor);
          case ToDoor.ReadLog request -> log.send(request.after(), visitor);
          case ToDoor.Thanks() -> {}
          default ->
              visitor.send(new FromDoor.Refused("this is the job's store, not its launcher"));
        }
      }
    } finally {
      lastVisit = System.nanoTime();
      visitors.decrementAndGet();
    }
  }
}
