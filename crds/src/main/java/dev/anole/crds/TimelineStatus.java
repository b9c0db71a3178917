package dev.anole.crds;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.anole.protocol.manager.Timeline;
import io.fabric8.generator.annotation.Required;
import java.time.Instant;
import java.util.List;

/** A {@link Timeline} as a status spells it. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record TimelineStatus(
    @JsonPropertyDescription(
            "The first "
                + Timeline.FIRST_TURNS
                + " and the latest, oldest first; at most "
                + Timeline.MOST_TURNS
                + ".")
        @Required
        List<Turn> turns,
    @JsonPropertyDescription("How many are missing between the first and the latest.")
        int omitted) {

  /** One turn in a job's life. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Turn(
      @JsonPropertyDescription("When it happened, by the launcher's clock.") @Required String time,
      @JsonPropertyDescription("Whether something went wrong.") boolean warning,
      @JsonPropertyDescription("What happened, in one word.") @Required String reason,
      @JsonPropertyDescription("The same in a sentence.") @Required String message,
      @JsonPropertyDescription("The spawn that it is about, counted from 1 in each step; or 0.")
          int spawn,
      @JsonPropertyDescription("The workers that it is about; of many, only the first.") @Required
          List<Seat> seats) {

    static Turn of(Timeline.Turn turn) {
      return new Turn(
          turn.time().toString(),
          turn.warning(),
          turn.reason(),
          turn.message(),
          turn.spawn(),
          turn.seats().stream()
              .map(seat -> new Seat(seat.worker(), seat.node(), seat.ranks()))
              .toList());
    }

    Timeline.Turn toLedger() {
      return new Timeline.Turn(
          Instant.parse(time),
          warning,
          reason,
          message,
          spawn,
          seats.stream()
              .map(seat -> new Timeline.Seat(seat.worker(), seat.node(), seat.ranks()))
              .toList());
    }
  }

  /** A worker's part in a turn. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Seat(
      @JsonPropertyDescription("The worker's number.") int worker,
      @JsonPropertyDescription("Its node; empty if that is not known.") @Required String node,
      @JsonPropertyDescription("The ranks that start there, such as `0-3` or `1,5`; or empty.")
          @Required
          String ranks) {}

  public static TimelineStatus of(Timeline timeline) {
    return new TimelineStatus(timeline.turns().stream().map(Turn::of).toList(), timeline.omitted());
  }

  Timeline toLedger() {
    return new Timeline(turns.stream().map(Turn::toLedger).toList(), omitted);
  }
}
