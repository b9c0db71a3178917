package dev.anole.cli;

import dev.anole.cli.Terminal.Colour;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Columns for people, laid out as kubectl's are. */
final class Table {
  private static final int GAP = 3;

  /** A cell with a colour. Any other object is shown as its text, and null as "-". */
  record Cell(Colour colour, String text) {}

  private final List<List<Cell>> rows = new ArrayList<>();

  /** With no headings it has no first row. */
  Table(String... headings) {
    if (headings.length > 0) {
      rows.add(Stream.of(headings).map(heading -> new Cell(Colour.BOLD, heading)).toList());
    }
  }

  Table row(@Nullable Object... values) {
    List<Cell> row = new ArrayList<>();
    for (Object value : values) {
      Cell cell =
          value instanceof Cell given
              ? given
              : new Cell(Colour.PLAIN, value == null ? "" : value.toString());
      String text = Terminal.printable(cell.text()).replace('\n', ' ');
      row.add(new Cell(cell.colour(), text.isEmpty() ? "-" : text));
    }
    rows.add(row);
    return this;
  }

  void print(PrintWriter out) {
    Map<Integer, Integer> widths = new HashMap<>();
    for (List<Cell> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        widths.merge(column, row.get(column).text().length(), Math::max);
      }
    }
    StringBuilder text = new StringBuilder();
    for (List<Cell> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        Cell cell = row.get(column);
        text.append(Terminal.OUTPUT.paint(cell.colour(), cell.text()));
        if (column < row.size() - 1) {
          text.append(" ".repeat(widths.getOrDefault(column, 0) - cell.text().length() + GAP));
        }
      }
      text.append(System.lineSeparator());
    }
    out.append(text).flush();
  }
}
