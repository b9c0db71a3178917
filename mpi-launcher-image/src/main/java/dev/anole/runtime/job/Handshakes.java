package dev.anole.runtime.job;

import dev.anole.protocol.link.Bytes;
import dev.anole.runtime.message.Answer;
import dev.anole.runtime.message.Fact;
import dev.anole.runtime.message.Publication;
import dev.anole.runtime.model.RankId;
import dev.anole.runtime.model.WorldId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rendezvous inside each {@code MPI_Comm_spawn} of Open MPI, watched so that a death cannot
 * leave either side waiting.
 *
 * <p>The two leaders trade keys that start with a port name: ":accept" and ":connect" carry the
 * member lists; then, after a connect, ":nextcid:" and ":activate:" carry the halves of a minimum
 * or maximum. Open MPI loses errors from those look-ups and spins. So when children die, the
 * coordinator answers in their place, and the failure surfaces where Open MPI handles it well.
 */
final class Handshakes {
  private static final String PORT_SETTING = "OMPI_PARENT_PORT=";

  /** A member list has "world.rank", or "world.*:size" for all of a world. */
  private static final Pattern MEMBER =
      Pattern.compile("(" + WorldId.NAMESPACE_PATTERN + ")\\.(\\d{1,9}|\\*)");

  private static final class Handshake {
    final World children;
    final Set<Rank> parents = new LinkedHashSet<>();
    @Nullable Publication lastFromParents;
    int finalLookups;
    long fact;

    Handshake(World children) {
      this.children = children;
    }

    boolean lostParent() {
      return !parents.stream().allMatch(Rank::isAlive);
    }

    boolean isBroken() {
      return lostParent() || children.aliveCount < children.ranks.size();
    }
  }

  private final Worlds worlds;
  private final Chronicle chronicle;
  private final Consumer<World> onComplete;
  private final Map<String, Handshake> byPort = new HashMap<>();

  /** {@code onComplete} gets the children of each spawn that has come through without a death. */
  Handshakes(Chronicle chronicle, Worlds worlds, Consumer<World> onComplete) {
    this.chronicle = chronicle;
    this.worlds = worlds;
    this.onComplete = onComplete;
    chronicle.all(Fact.Handshake.class).forEach(this::recall);
  }

  private void recall(long number, Fact.Handshake fact) {
    Handshake handshake = new Handshake(worlds.get(fact.children()));
    handshake.parents.addAll(worlds.expand(fact.parents()));
    handshake.lastFromParents = fact.lastFromParents().orElse(null);
    handshake.finalLookups = fact.finalLookups();
    handshake.fact = number;
    byPort.put(portOf(handshake.children).orElseThrow(), handshake);
  }

  void begin(Rank parent, World children) {
    portOf(children)
        .ifPresent(
            port -> {
              Handshake handshake = new Handshake(children);
              handshake.parents.add(parent);
              close(port);
              byPort.put(port, handshake);
              save(handshake);
            });
  }

  /** The world is about to be forgotten. */
  void cancel(World children) {
    portOf(children)
        .filter(port -> byPort.containsKey(port) && byPort.get(port).children.equals(children))
        .ifPresent(this::close);
  }

  /** Whether ranks may be building the communicator of a spawn. */
  boolean anyUnderWay() {
    return byPort.values().stream().anyMatch(handshake -> !handshake.isBroken());
  }

  private void save(Handshake handshake) {
    handshake.fact =
        chronicle.replace(
            handshake.fact,
            new Fact.Handshake(
                handshake.children.id(),
                handshake.parents.stream().map(parent -> parent.id).toList(),
                Optional.ofNullable(handshake.lastFromParents),
                handshake.finalLookups));
  }

  private void close(String port) {
    Handshake closed = byPort.remove(port);
    if (closed != null) {
      chronicle.retract(closed.fact);
    }
  }

  private static Optional<String> portOf(World children) {
    return children.map.apps().getFirst().environment().stream()
        .filter(setting -> setting.startsWith(PORT_SETTING))
        .map(setting -> setting.substring(PORT_SETTING.length()))
        .findFirst();
  }

  void published(Publication name) {
    Handshake handshake = byPort.get(port(name.key()));
    if (handshake == null || name.publisher().world().equals(handshake.children.id())) {
      return;
    }
    handshake.lastFromParents = name;
    if (name.key().endsWith(":accept")) {
      List<RankId> members = new ArrayList<>();
      for (Matcher member = MEMBER.matcher(name.value().text()); member.find(); ) {
        int rank = member.group(2).equals("*") ? RankId.ALL : Integer.parseInt(member.group(2));
        members.add(new RankId(WorldId.ofNamespace(member.group(1)), rank));
      }
      handshake.parents.addAll(worlds.expand(members));
    }
    save(handshake);
  }

  /** A look-up has found its key. Each leader's last one is for ":activate:". */
  void found(String key) {
    Handshake handshake = byPort.get(port(key));
    if (handshake == null || !key.contains(":activate:")) {
      return;
    }
    if (++handshake.finalLookups < 2) {
      save(handshake);
      return;
    }
    close(port(key));
    if (Stream.concat(handshake.parents.stream(), handshake.children.ranks.stream())
        .noneMatch(rank -> rank.life == Rank.Life.DEAD)) {
      onComplete.accept(handshake.children);
    }
  }

  /** The answer to a look-up in a handshake that a death has broken; empty for any other. */
  Optional<Answer> standIn(RankId asker, String key) {
    Handshake handshake = byPort.get(port(key));
    // Once one leader is through, the other's key is there, and its publisher may rightly be gone.
    if (handshake == null || handshake.finalLookups > 0 || !handshake.isBroken()) {
      return Optional.empty();
    }
    World children = handshake.children;
    worlds.abandon(children);
    boolean wantsMembers = key.endsWith(":connect");
    Publication own = handshake.lastFromParents;
    if (own == null || !worlds.isAlive(asker) || (wantsMembers && handshake.lostParent())) {
      return Optional.of(new Answer.Denied(Answer.Reason.PEER_LOST));
    }
    // Echoing the parents' own half leaves a minimum or maximum unchanged.
    Bytes members = Bytes.of(children.id().namespace() + ".*:" + children.ranks.size());
    RankId leader = children.ranks.getFirst().id;
    return Optional.of(
        new Answer.Found(
            List.of(
                wantsMembers
                    ? new Publication(leader, key, members, false)
                    : new Publication(leader, key, own.value(), own.binary()))));
  }

  /**
   * A connect among these ranks has failed. If it was a spawn's, its children are killed. Returns
   * whether it was, and all its parents live.
   */
  boolean abandonChildrenAmong(Set<Rank> members) {
    for (Handshake handshake : byPort.values()) {
      if (members.size() == handshake.parents.size() + handshake.children.ranks.size()
          && members.containsAll(handshake.parents)
          && members.containsAll(handshake.children.ranks)) {
        worlds.abandon(handshake.children);
        return !handshake.lostParent();
      }
    }
    return false;
  }

  /** A port name is "process:random", and keys add to it after a second colon. */
  private static String port(String key) {
    int end = key.indexOf(':', key.indexOf(':') + 1);
    return end < 0 ? "" : key.substring(0, end);
  }
}
