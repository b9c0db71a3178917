package dev.anole.protocol.manager;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * What happened when. It stays small: the first turns and the latest are kept.
 *
 * @param omitted how many turns are missing after the first {@link #FIRST_TURNS}
 */
public record Timeline(List<Turn> turns, int omitted) {
  public static final int FIRST_TURNS = 20;
  public static final int MOST_TURNS = 100;
  public static final int MOST_SEATS_PER_TURN = 64;
  public static final int MOST_SEATS = 400;
  public static final int LONGEST_MESSAGE = 200;

  public static final Timeline EMPTY = new Timeline(List.of(), 0);

  /**
   * One turn in a job's life.
   *
   * @param reason one CamelCase word, as in a notice
   * @param spawn the spawn that it is about, counted from 1 within its step; or 0
   * @param seats the workers that it is about; of many, only the first
   */
  public record Turn(
      Instant time, boolean warning, String reason, String message, int spawn, List<Seat> seats) {}

  /**
   * A worker's part in a turn.
   *
   * @param node empty if that is not known
   * @param ranks those that start there, such as "0-3" or "1,5"; or empty
   */
  public record Seat(int worker, String node, String ranks) {}

  public Timeline {
    turns = List.copyOf(turns);
  }

  public Timeline with(Turn turn) {
    List<Turn> kept = new ArrayList<>(turns);
    int room = Math.min(MOST_SEATS_PER_TURN, turn.seats().size());
    if (kept.size() < FIRST_TURNS) {
      room = Math.clamp(MOST_SEATS / 2 - seats(kept), 0, room); // Later turns need seats too.
    }
    String message =
        turn.message().length() <= LONGEST_MESSAGE
            ? turn.message()
            : turn.message().substring(0, LONGEST_MESSAGE - 3) + "...";
    kept.add(
        new Turn(
            turn.time(),
            turn.warning(),
            turn.reason(),
            message,
            turn.spawn(),
            List.copyOf(turn.seats().subList(0, room))));
    int dropped = omitted;
    for (;
        kept.size() > FIRST_TURNS && (kept.size() > MOST_TURNS || seats(kept) > MOST_SEATS);
        dropped++) {
      kept.remove(FIRST_TURNS);
    }
    return new Timeline(kept, dropped);
  }

  private static int seats(List<Turn> turns) {
    int seats = 0;
    for (Turn turn : turns) {
      seats += turn.seats().size();
    }
    return seats;
  }
}
