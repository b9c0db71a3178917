package dev.anole.runtime.files;

import dev.anole.protocol.files.Transfer;
import dev.anole.protocol.link.Conduit;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.link.Link;
import dev.anole.protocol.link.Listener;
import dev.anole.protocol.link.Tls;
import dev.anole.runtime.startup.Settings;
import java.io.IOException;
import java.time.Duration;

/** Links for files, between the workers and the store of one job. */
public final class FileLinks {
  /** A sender may first have to list many files. */
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  /** A receiver may have to wait for its disk, and says nothing meanwhile. */
  private static final Duration PATIENCE_WITH_RECEIVER = Duration.ofMinutes(5);

  private final Tls tls;

  /** Answers one request. */
  public interface Service {
    void serve(FileRequest request, Conduit<?, ?> conduit) throws IOException;
  }

  public FileLinks(Tls tls) {
    this.tls = tls;
  }

  /** Returns the port. */
  public int listen(Service service) throws IOException {
    Listener listener = new Listener(Settings.listenAddress());
    listener.serve(
        tls,
        FileRequest.WIRE,
        Thread.ofPlatform().daemon(),
        link -> {
          if (link.peer().job().equals(tls.self().job())) {
            FileRequest request = link.receive();
            link.giveUpAfter(PATIENCE_WITH_RECEIVER);
            service.serve(request, link.as(FileRequest.WIRE));
          }
        });
    return listener.port();
  }

  public void get(Endpoint from, FileRequest request, Transfer.Receiver receiver)
      throws IOException {
    try (Link<FileRequest, FileRequest> link = open(from, request)) {
      link.giveUpAfter(PATIENCE);
      Transfer.receive(link.as(FileRequest.WIRE), receiver, _ -> {});
    }
  }

  public Link<FileRequest, FileRequest> open(Endpoint to, FileRequest request) throws IOException {
    Link<FileRequest, FileRequest> link =
        Link.dial(to, tls, FileRequest.WIRE, peer -> peer.job().equals(tls.self().job()));
    try {
      link.giveUpAfter(PATIENCE_WITH_RECEIVER);
      link.as(FileRequest.WIRE).send(request);
      return link;
    } catch (IOException e) {
      link.close();
      throw e;
    }
  }
}
