package dev.anole.runtime.job;

import dev.anole.protocol.door.RankName;
import dev.anole.runtime.message.Chore;
import dev.anole.runtime.message.Errand;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Order;
import dev.anole.runtime.message.Tidings;
import dev.anole.runtime.model.RankId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sends what ranks print to the log, or to the script's {@code mpirun} that has redirected it. */
final class Outputs {
  private record Key(int worker, long number) {}

  private record Printed(int worker, Event.Output output) {}

  private final Context job;
  private final Attempts attempts;

  /** Sent to the script's worker, and not confirmed. */
  private final Map<Key, Printed> forwarded = new LinkedHashMap<>();

  /** Until a takeover is complete, it is not known where a step's output belongs. */
  private final List<Printed> held = new ArrayList<>();

  private Optional<Worker> receiver = Optional.empty();
  private long inLog;

  Outputs(Context job, Attempts attempts) {
    this.job = job;
    this.attempts = attempts;
  }

  void hold(Worker from, Event.Output output) {
    held.add(new Printed(from.number, output));
  }

  void print(int worker, Event.Output output) {
    settle();
    route(new Printed(worker, output));
  }

  void forwarded(Tidings.Printed news) {
    Printed printed = forwarded.remove(new Key(news.worker(), news.number()));
    if (printed != null && news.written()) {
      confirm(news.worker(), new Order.OutputWritten(false, news.number()));
    } else if (printed != null) {
      log(printed);
    }
  }

  void logged(int worker, Order.OutputWritten written) {
    inLog--;
    confirm(worker, written);
  }

  boolean areWritten() {
    return inLog == 0 && forwarded.isEmpty() && held.isEmpty();
  }

  /** What a lost script has not taken goes to the log, or its ranks would wait for ever. */
  void settle() {
    if (receiver.filter(worker -> job.roster().find(worker.number) == null).isPresent()) {
      receiver = Optional.empty();
      forwarded.values().forEach(this::log);
      forwarded.clear();
    }
    List<Printed> released = List.copyOf(held);
    held.clear();
    released.forEach(this::route);
  }

  private void route(Printed printed) {
    int step = printed.output().rank().world().step();
    if (job.journal()
        .errandState()
        .flatMap(Errand.State::call)
        .filter(call -> call.captured() && call.number() == step)
        .isEmpty()) {
      log(printed);
      return;
    }
    receiver = job.journal().principal();
    forwarded.put(new Key(printed.worker(), printed.output().number()), printed);
    receiver.orElseThrow().order(new Chore.Print(printed.worker(), printed.output()));
  }

  private void log(Printed printed) {
    RankId rank = printed.output().rank();
    inLog++;
    job.outside()
        .print(
            printed.worker(),
            rank.isErrand() ? RankName.SCRIPT : attempts.nameOf(rank),
            printed.output());
  }

  private void confirm(int number, Order.OutputWritten written) {
    Optional.ofNullable(job.roster().find(number)).ifPresent(worker -> worker.order(written));
  }
}
