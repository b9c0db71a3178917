package dev.anole.protocol.manager;

import dev.anole.protocol.link.Credential;
import dev.anole.protocol.link.Endpoint;
import dev.anole.protocol.link.Identity.Role;
import dev.anole.protocol.link.JdkTls;
import dev.anole.protocol.link.Link;
import dev.anole.protocol.link.Listener;
import dev.anole.protocol.plan.Limits;
import dev.anole.protocol.plan.Pool;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The door of a resource manager. It takes coordinators' reports and introduces agents to their
 * coordinator. A peer speaks only for the job and the role in its certificate, at a bounded rate.
 */
public final class FrontDesk implements AutoCloseable {
  /** A link to the manager that is silent for this long is taken to be dead, at either end. */
  public static final Duration PATIENCE = Duration.ofSeconds(15);

  private static final int MOST_UNSENT_MESSAGES = 2 * Pool.MOST_WORKERS;

  /** Reports replace one another, so slowing their sender down loses nothing. */
  private static final Duration PAUSE_PER_MESSAGE = Duration.ofMillis(2);

  /** The manager's side. Called from many threads; no method may block. */
  public interface Jobs {
    /** How many workers the job may hold at once, or empty if it is unknown or over. */
    OptionalInt mostWorkers(String job);

    /** Empty if the job is unknown or over, or if the epoch is not its current one. */
    Optional<FromManager.Assignment> assign(String job, int epoch);

    /** The report comes from inside the job: check it before acting on it. */
    void reported(String job, int epoch, ToManager.Report report);

    /** A coordinator has said something, of whatever kind. */
    default void heard(String job, int epoch) {}

    default void coordinatorLeft(String job) {}

    /** An agent claims that it cannot reach its coordinator. */
    default void complained(String job, int worker, Endpoint unreachable) {}

    /** A manager that may have been deposed says nothing, since its peers would believe it. */
    default boolean isInCharge() {
      return true;
    }
  }

  /** A connected coordinator says something at least this often. */
  public static Duration pulse(Limits limits) {
    return Collections.min(List.of(limits.workerLease().dividedBy(4), PATIENCE.dividedBy(3)));
  }

  private record Coordinator(Link<ToManager, FromManager> link, int epoch, Endpoint endpoint) {}

  /** The open connections of one job. */
  private static final class Visitors {
    @Nullable Coordinator coordinator;
    final Set<Link<ToManager, FromManager>> links = new HashSet<>();
    final Set<Link<ToManager, FromManager>> waitingAgents = new HashSet<>();
  }

  private final Jobs jobs;
  private final Map<String, Visitors> visitors = new HashMap<>();
  private final Listener listener;
  private volatile boolean closed;

  public FrontDesk(Credential credential, InetSocketAddress address, Jobs jobs) throws IOException {
    this.jobs = jobs;
    this.listener = new Listener(address);
    listener.serve(new JdkTls(credential), Wires.MANAGER, this::serve);
  }

  public int port() {
    return listener.port();
  }

  /** Sends to the job's coordinator, if one is connected. One that reconnects reports afresh. */
  public void tell(String job, FromManager message) {
    coordinator(job).ifPresent(coordinator -> coordinator.link().send(message));
  }

  /** As {@link #tell(String, FromManager)}, if the coordinator is of this epoch. */
  public void tell(String job, int epoch, FromManager message) {
    coordinator(job, epoch)
        .filter(any -> isOpen())
        .ifPresent(coordinator -> coordinator.link().send(message));
  }

  /** Where the coordinator of this epoch listens, if it is connected. */
  public Optional<Endpoint> endpoint(String job, int epoch) {
    return coordinator(job, epoch).map(Coordinator::endpoint);
  }

  /** Where the job's coordinator listens, if one is connected. */
  public Optional<Endpoint> endpoint(String job) {
    return coordinator(job).map(Coordinator::endpoint);
  }

  /** Drops the job's coordinator, when it has been replaced or the job is gone. */
  public void dismissCoordinator(String job) {
    coordinator(job).ifPresent(coordinator -> coordinator.link().close());
  }

  /** Hangs up on everyone, so that they look for another manager. */
  @Override
  public synchronized void close() {
    closed = true;
    listener.close();
    visitors.values().forEach(present -> present.links.forEach(Link::close));
  }

  private boolean isOpen() {
    return !closed && jobs.isInCharge();
  }

  private void requireOpen() throws IOException {
    if (!isOpen()) {
      throw new IOException("this manager is no longer in charge");
    }
  }

  /** The peer stops for good, so the finding must have been made while in charge. */
  private void refuse(Link<ToManager, FromManager> link, String why) throws IOException {
    requireOpen();
    link.sendLast(new FromManager.Refused(why));
  }

  private Optional<Coordinator> coordinator(String job, int epoch) {
    return coordinator(job).filter(coordinator -> coordinator.epoch() == epoch);
  }

  private synchronized Optional<Coordinator> coordinator(String job) {
    return Optional.ofNullable(visitors.get(job)).map(present -> present.coordinator);
  }

  private void serve(Link<ToManager, FromManager> link) throws IOException {
    String job = link.peer().job();
    link.giveUpAfter(PATIENCE);
    OptionalInt mostWorkers = jobs.mostWorkers(job);
    if (mostWorkers.isEmpty()) {
      refuse(link, "the job is over");
      return;
    }
    try {
      Visitors present = enter(link, mostWorkers.getAsInt());
      switch (link.receive()) {
        case ToManager.Locate locate when link.peer().role() != Role.COORDINATOR -> {
          locate.unreachable().ifPresent(where -> jobs.complained(job, locate.worker(), where));
          introduce(link, present);
          link.receive(); // Returns only when the agent hangs up or misbehaves.
        }
        case ToManager.Register register when link.peer().role() == Role.COORDINATOR ->
            serveCoordinator(link, register, present);
        default -> refuse(link, "this credential does not allow that");
      }
    } finally {
      if (leave(link)) {
        jobs.coordinatorLeft(job);
      }
    }
  }

  private void serveCoordinator(
      Link<ToManager, FromManager> link, ToManager.Register register, Visitors present)
      throws IOException {
    String job = link.peer().job();
    Optional<FromManager.Assignment> assignment = jobs.assign(job, register.epoch());
    if (assignment.isEmpty()) {
      refuse(link, "the job is over, or has a newer coordinator");
      return;
    }
    requireOpen();
    link.send(assignment.get());
    jobs.heard(job, register.epoch());
    seat(new Coordinator(link, register.epoch(), register.endpoint()), present);
    while (link.unsent() < MOST_UNSENT_MESSAGES) {
      ToManager message = link.receive();
      requireOpen();
      jobs.heard(job, register.epoch());
      switch (message) {
        case ToManager.Report report -> jobs.reported(job, register.epoch(), report);
        case ToManager.KeepAlive keepAlive -> link.send(new FromManager.Alive());
        default -> throw new ProtocolException("a coordinator registers once per connection");
      }
      LockSupport.parkNanos(PAUSE_PER_MESSAGE.toNanos());
    }
  }

  /** The allowance leaves room for a half-dead connection beside each live one. */
  private synchronized Visitors enter(Link<ToManager, FromManager> link, int mostWorkers)
      throws IOException {
    requireOpen();
    Visitors present = visitors.computeIfAbsent(link.peer().job(), job -> new Visitors());
    int allowance =
        2 * mostWorkers
            + switch (link.peer().role()) {
              case COORDINATOR -> 4;
              case STORE -> 2;
              default -> 0;
            };
    if (present.links.size() >= allowance) {
      throw new ProtocolException("too many connections from one job");
    }
    present.links.add(link);
    return present;
  }

  private synchronized void introduce(Link<ToManager, FromManager> agent, Visitors present) {
    if (present.coordinator == null) {
      present.waitingAgents.add(agent);
    } else {
      agent.send(new FromManager.Located(present.coordinator.endpoint()));
    }
  }

  private synchronized void seat(Coordinator coordinator, Visitors present)
      throws ProtocolException {
    if (present.coordinator != null) {
      if (present.coordinator.epoch() > coordinator.epoch()) {
        throw new ProtocolException("its successor was quicker");
      }
      present.coordinator.link().close();
    }
    present.coordinator = coordinator;
    present.waitingAgents.forEach(agent -> introduce(agent, present));
    present.waitingAgents.clear();
  }

  /** Returns whether the link was that of the job's coordinator. */
  private synchronized boolean leave(Link<ToManager, FromManager> link) {
    Visitors present = visitors.get(link.peer().job());
    if (present == null) {
      return false;
    }
    present.links.remove(link);
    present.waitingAgents.remove(link);
    boolean seated = present.coordinator != null && present.coordinator.link().equals(link);
    if (seated) {
      present.coordinator = null;
    }
    if (present.links.isEmpty()) {
      visitors.remove(link.peer().job());
    }
    return seated;
  }
}
