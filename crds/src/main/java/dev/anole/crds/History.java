package dev.anole.crds;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.anole.protocol.manager.Ledger;
import io.fabric8.generator.annotation.Required;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a {@link Ledger} that the top of a status does not show. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record History(
    @JsonPropertyDescription("How many times the ranks have been started.") int attempt,
    @JsonPropertyDescription("Workers numbered below this were given back in a suspension.")
        int firstWorker,
    @JsonPropertyDescription("Every worker number below this has been asked for.") int nextWorker,
    @JsonPropertyDescription("How many workers have been lost, not counting spares.")
        int lostWorkers,
    @JsonPropertyDescription("Failures in a row, which count toward `failureLimit`.") int failures,
    @JsonPropertyDescription("The latest " + Ledger.MOST_LOSSES + " lost workers, oldest first.")
        @Required
        List<Loss> losses,
    @JsonPropertyDescription("The first thing that went wrong.") @Nullable String firstFailure,
    @JsonPropertyDescription("True once the program has been given standard input.")
        @Nullable Boolean stdinBegun,
    @JsonPropertyDescription("True once its standard input has ended.")
        @Nullable Boolean stdinEnded) {

  public History {
    losses = List.copyOf(losses);
  }

  /** A lost worker. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Loss(
      @JsonPropertyDescription("The name of its pod.") @Required String worker,
      @JsonPropertyDescription("The node that it ran on, if that is known.") @Nullable String node,
      @JsonPropertyDescription("How it was lost.") @Required String cause,
      @JsonPropertyDescription(
              "Whether it stopped answering, or a user had it replaced. New pods then avoid its node for a while.")
          boolean silent,
      @JsonPropertyDescription("How many ranks went with it.") int ranks,
      @JsonPropertyDescription("When it was lost.") @Required String time) {

    static Loss of(Ledger.Loss loss) {
      return new Loss(
          loss.worker(),
          loss.node().isEmpty() ? null : loss.node(),
          loss.cause(),
          loss.silent(),
          loss.ranks(),
          loss.time().toString());
    }

    Ledger.Loss toLedger() {
      return new Ledger.Loss(
          worker, requireNonNullElse(node, ""), cause, silent, ranks, Instant.parse(time));
    }
  }

  public static History of(Ledger ledger) {
    return new History(
        ledger.attempt(),
        ledger.firstWorker(),
        ledger.nextWorker(),
        ledger.lostWorkers(),
        ledger.failures(),
        ledger.losses().stream().map(Loss::of).toList(),
        ledger.firstFailure().orElse(null),
        ledger.stdin().begun() ? true : null,
        ledger.stdin().ended() ? true : null);
  }

  Ledger.Stdin toStdin() {
    return new Ledger.Stdin(Boolean.TRUE.equals(stdinBegun), Boolean.TRUE.equals(stdinEnded));
  }
}
