package dev.anole.runtime.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.anole.protocol.link.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A process's variables. Values stay bytes, so that no locale can alter what an image has set. */
public final class Environment {
  private final Map<String, Bytes> settings;

  private Environment(Map<String, Bytes> settings) {
    this.settings = settings;
  }

  /** What this process was started with, whatever libraries have set since. */
  public static Environment inherited() throws IOException {
    Map<String, Bytes> settings = new LinkedHashMap<>();
    String all = Files.readString(Path.of("/proc/self/environ"), ISO_8859_1);
    for (String setting : all.split("\0", -1)) {
      if (setting.indexOf('=') > 0) {
        settings.put(nameIn(setting), Bytes.of(setting.getBytes(ISO_8859_1)));
      }
    }
    return new Environment(settings);
  }

  public Environment copy() {
    return new Environment(new LinkedHashMap<>(settings));
  }

  public void set(String name, Object value) {
    settings.put(name, Bytes.of(name + "=" + value));
  }

  /** Takes {@code NAME=value} strings. */
  public void setAll(List<String> more) {
    for (String setting : more) {
      if (setting.indexOf('=') > 0) {
        settings.put(nameIn(setting), Bytes.of(setting));
      }
    }
  }

  public boolean has(String name) {
    return settings.containsKey(name);
  }

  public Optional<String> get(String name) {
    return Optional.ofNullable(settings.get(name))
        .map(setting -> setting.text().substring(name.length() + 1));
  }

  public void setIfAbsent(String name, String value) {
    if (!has(name)) {
      set(name, value);
    }
  }

  /** Whether it has just this {@code NAME=value}. */
  public boolean contains(String setting) {
    return setting.indexOf('=') > 0 && Bytes.of(setting).equals(settings.get(nameIn(setting)));
  }

  public void removeWithPrefix(String prefix) {
    settings.keySet().removeIf(name -> name.startsWith(prefix));
  }

  Collection<Bytes> settings() {
    return settings.values();
  }

  private static String nameIn(String setting) {
    return setting.substring(0, setting.indexOf('='));
  }
}
