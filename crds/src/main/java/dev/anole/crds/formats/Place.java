package dev.anole.crds.formats;

import java.nio.file.Path;

/**
 * A stretch of one line of a file.
 *
 * @param line counted from 1, or 0 for the file as a whole
 * @param column counted from 1, in code points
 */
public record Place(Path file, int line, int column, int length) {
  public static Place wholeOf(Path file) {
    return new Place(file, 0, 0, 0);
  }

  @Override
  public String toString() {
    return line == 0 ? file.toString() : file + ":" + line + ":" + column;
  }
}
