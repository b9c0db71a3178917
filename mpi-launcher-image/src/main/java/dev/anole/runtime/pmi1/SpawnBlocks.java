package dev.anole.runtime.pmi1;

import dev.anole.runtime.model.App;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a PMI-1 spawn: one block per program, with one {@code key=value} per line. */
final class SpawnBlocks {
  static final String OPENING = "mcmd=spawn";

  private static final int MOST_FIELDS = 100_000;

  private final App parent;
  private final List<App> apps = new ArrayList<>();
  private final Map<String, String> fields = new HashMap<>();

  SpawnBlocks(App parent) {
    this.parent = parent;
  }

  /** Returns the programs once the last block has ended. */
  Optional<List<App>> add(String line) {
    if (!line.strip().equals("endcmd")) {
      int equals = line.indexOf('=');
      if (equals < 0 || fields.size() + apps.size() == MOST_FIELDS) {
        throw new IllegalArgumentException("a spawn is malformed or too long");
      }
      fields.put(line.substring(0, equals).strip(), line.substring(equals + 1));
      return Optional.empty();
    }
    apps.add(app());
    boolean last = number("spawnssofar") >= number("totspawns");
    fields.clear();
    return last ? Optional.of(apps) : Optional.empty();
  }

  private App app() {
    List<String> command = new ArrayList<>(List.of(text("execname")));
    for (int i = 1; i <= number("argcnt"); i++) {
      command.add(text("arg" + i));
    }
    List<String> presets = new ArrayList<>();
    pairs("preput").forEach((key, value) -> presets.add(key + "=" + value));
    String directory = pairs("info").getOrDefault("wdir", parent.directory());
    return new App(command, List.of(), presets, directory, number("nprocs"));
  }

  private Map<String, String> pairs(String kind) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (int i = 0; i < number(kind + "_num"); i++) {
      pairs.put(text(kind + "_key_" + i), text(kind + "_val_" + i));
    }
    return pairs;
  }

  private int number(String key) {
    return Integer.parseInt(fields.getOrDefault(key, "0").strip());
  }

  private String text(String key) {
    return Conversation.required(fields, key);
  }
}
