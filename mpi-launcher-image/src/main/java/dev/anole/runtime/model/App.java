package dev.anole.runtime.model;

import java.util.List;

/**
 * One program of a world. Its processes have consecutive ranks.
 *
 * @param environment {@code NAME=value} settings on top of the worker's own
 * @param presets {@code key=value} pairs by which the children of a PMI-1 spawn find their parents
 * @param directory where it runs; empty for the worker's working directory
 */
public record App(
    List<String> command,
    List<String> environment,
    List<String> presets,
    String directory,
    int size) {
  public App {
    if (command.isEmpty() || size < 0) {
      throw new IllegalArgumentException("an app needs a program and a size");
    }
  }
}
