package dev.anole.runtime.agent;

import dev.anole.protocol.link.Endpoint;
import dev.anole.runtime.message.Errand;
import dev.anole.runtime.message.Event;
import dev.anole.runtime.message.Holdings;
import dev.anole.runtime.message.Stock;
import dev.anole.runtime.message.Tidings;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells the coordinator of each change in a worker's {@link Tidings.Situation}. For any thread. */
final class Situations {
  private final Consumer<Event> coordinator;
  private Holdings holdings;
  private Optional<Stock> folder = Optional.empty();
  private Optional<Errand.State> errand = Optional.empty();
  private Tidings.Saving saving = Tidings.Saving.NOTHING_OWED;
  private String saveProblem = "";
  private Tidings.@Nullable Situation told;

  Situations(Endpoint files, Consumer<Event> coordinator) {
    this.coordinator = coordinator;
    holdings = new Holdings(files, List.of(), 0, "");
  }

  synchronized Optional<Stock> folder() {
    return folder;
  }

  synchronized void holds(List<String> bundles, Optional<Stock> inFolder) {
    holdings = new Holdings(holdings.at(), bundles, holdings.fetched(), holdings.problem());
    folder = inFolder;
    tell();
  }

  synchronized void fetched(long id, String problem) {
    holdings = new Holdings(holdings.at(), holdings.bundles(), id, problem);
    tell();
  }

  synchronized void errand(Errand.State state) {
    errand = Optional.of(state);
    tell();
  }

  synchronized void saving(Tidings.Saving state, String problem) {
    saving = state;
    saveProblem = problem;
    tell();
  }

  private void tell() {
    Tidings.Situation now = new Tidings.Situation(holdings, folder, errand, saving, saveProblem);
    if (!now.equals(told)) {
      told = now;
      coordinator.accept(now);
    }
  }
}
