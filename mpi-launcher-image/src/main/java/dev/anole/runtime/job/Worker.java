package dev.anole.runtime.job;

import dev.anole.protocol.manager.Timeline;
import dev.anole.protocol.plan.Grant;
import dev.anole.protocol.plan.JobPlan;
import dev.anole.protocol.plan.Pool;
import dev.anole.runtime.message.Channel;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.FromAgent;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.Tidings;
import dev.anole.runtime.message.ToAgent;
import java.util.Optional;

/** The coordinator's record of one worker, and its end of the conversation with that agent. */
final class Worker {
  /** A worker only ever moves down this list. */
  enum Standing {
    /** Asked for, and not yet seen. It may take as long as the resource manager needs. */
    ORDERED,
    /** It ran under an earlier coordinator, and has one lease to find this one. */
    EXPECTED,
    JOINED,
    /** Told to leave, and not yet gone. */
    LEAVING,
    /** Silent for a whole lease. Its ranks are not mourned until that verdict is committed. */
    CONDEMNED
  }

  final int number;
  final String name;
  final Pool pool;
  Standing standing;
  boolean spare;

  /** The machine that it runs on, or empty. */
  String node = "";

  /** Whether it was put to work ahead of need, in the place of a worker that is going. */
  boolean standIn;

  /** Whether it is being taken away, and since when. */
  boolean evicted;

  long evictedAt;

  /** Whether it had ranks when it was evicted, so that its loss has been prepared for. */
  boolean hasStandIn;

  /** Whether its loss would be no failure of the job. */
  boolean blameless;

  /** Whether a user has had it replaced, which casts doubt on its node. */
  boolean distrusted;

  /** What its agent has last said of its files, if the job uses any. */
  Optional<Tidings.Situation> situation = Optional.empty();

  final Supply.Shipment shipment = new Supply.Shipment();

  /** Whether it has the files that new ranks need. */
  boolean stocked;

  /** The latest time at which its agent is known to have followed this coordinator. */
  long loyalAt = Long.MIN_VALUE;

  /**
   * Whether it came to this coordinator with paused ranks, which may since have been called dead.
   */
  boolean camePaused;

  /** The version of the facts that its agent is known to have. */
  long confirmedVersion;

  /** Whether it has ever held a rank, which is what makes its loss call for a replacement. */
  boolean hasWorked;

  int busySlots;

  /** Ranks of the last attempt whose end it has not confirmed. If it is lost, so were they. */
  int ranksBeingStopped;

  long idleSince;
  Silence silence;

  /** The unanswered order to stop the ranks of an earlier attempt, or 0. */
  private long stopVersion;

  /** Whether its agent has said that all its output is sent. */
  boolean saidFarewell;

  /** Why it is going, once the manager or its lease has said so. */
  Optional<String> lossCause = Optional.empty();

  /** For a condemned worker, the report that holds the verdict. */
  long verdictReport;

  private final Channel<Order> channel = new Channel<>();
  private final Surroundings outside;

  Worker(Grant grant, JobPlan plan, Surroundings outside) {
    this.outside = outside;
    number = grant.number();
    name = plan.workerName(number);
    pool = plan.pool(grant.pool());
    spare = grant.spare();
    standing = grant.joined() ? Standing.EXPECTED : Standing.ORDERED;
    hasWorked = grant.joined() && !spare;
    stocked = !plan.workflow().usesFiles();
    idleSince = outside.now();
    silence = new Silence(outside.now());
  }

  boolean hasAgent() {
    return standing == Standing.JOINED || standing == Standing.LEAVING;
  }

  /** Whether the job can count on it, now or once it has joined. */
  boolean isStaying() {
    return !evicted && standing != Standing.LEAVING && standing != Standing.CONDEMNED;
  }

  boolean isReady() {
    return standing == Standing.JOINED && !evicted && !spare && stopVersion == 0 && stocked;
  }

  boolean mayHoldOldRanks() {
    return stopVersion != 0 || standing == Standing.EXPECTED || (hasWorked && !isStaying());
  }

  void stopRanks(long version) {
    stopVersion = version;
    order(new Order.StopRanks(version));
  }

  void ranksStopped(long version) {
    if (version == stopVersion) {
      stopVersion = 0;
      ranksBeingStopped = 0;
    }
  }

  /** Its node, as it follows a name or a cause in a message. */
  String place() {
    return node.isEmpty() ? "" : " (node " + node + ")";
  }

  @Override
  public String toString() {
    return name + place();
  }

  int freeSlots() {
    return Math.max(0, pool.slots() - busySlots);
  }

  Timeline.Seat seat(String ranks) {
    return new Timeline.Seat(number, node, ranks);
  }

  Tidings.Saving saving() {
    return situation.map(Tidings.Situation::saving).orElse(Tidings.Saving.NOTHING_OWED);
  }

  void order(Order order) {
    channel.keep(order);
    outside.send(number, new ToAgent.Tell(channel.received(), order));
  }

  /** Answers a hello, and repeats the orders that the agent has missed. */
  void welcome(int epoch, JobPlan plan, FromAgent.Hello hello, ToAgent.Renewal renewal) {
    heard(hello.epoch() == epoch ? hello.received() : 0);
    outside.send(
        number, new ToAgent.Welcome(epoch, plan, pool.name(), channel.received(), renewal));
    for (Order missed : channel.unacknowledged()) {
      outside.send(number, new ToAgent.Tell(channel.received(), missed));
    }
  }

  void answer(FromAgent.Ping ping, ToAgent.Renewal renewal) {
    loyalAt = Math.min(ping.echo(), outside.now());
    heard(ping.received());
    outside.send(number, new ToAgent.Pong(channel.received(), renewal));
  }

  Event accept(FromAgent.Tell tell) {
    heard(tell.received());
    channel.countReceived();
    return tell.event();
  }

  private void heard(long ordersReceived) {
    silence = new Silence(outside.now());
    channel.acknowledge(
        ordersReceived,
        order -> {
          if (order instanceof Order.Learn news) {
            confirmedVersion = news.version();
          }
        });
  }
}
