package dev.anole.runtime.os;

import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A C library whose functions are called by name, in the manner of {@link Native}. */
public final class SharedLibrary {
  private final SymbolLookup symbols;
  private final Map<String, Long> addresses = new ConcurrentHashMap<>();

  SharedLibrary(SymbolLookup symbols) {
    this.symbols = symbols;
  }

  /** The libraries that it needs are searched too. */
  public static SharedLibrary load(String path) {
    return new SharedLibrary(SymbolLookup.libraryLookup(path, Arena.global()));
  }

  public long address(String function) {
    return addresses.computeIfAbsent(function, name -> symbols.findOrThrow(name).address());
  }

  public long call(String function, long... words) {
    return Native.call(address(function), words);
  }
}
