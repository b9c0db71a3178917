package dev.anole.eclipse.monitor;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Which jobs the user wants to see, and in which order.
 *
 * @param filter words that must each occur in a job's row or its workers' nodes, in any letter case
 */
record Arrangement(String filter, Column order, boolean descending) {
  static final Arrangement NEWEST_FIRST = new Arrangement("", Column.SUBMITTED, true);

  Arrangement filteredBy(String words) {
    return new Arrangement(words, order, descending);
  }

  /** Choosing the same column again turns the order round. */
  Arrangement sortedBy(Column column) {
    return new Arrangement(
        filter, column, column == order ? !descending : column == Column.SUBMITTED);
  }

  List<Row> apply(List<Row> oldestFirst) {
    List<String> words =
        Pattern.compile("\\s+")
            .splitAsStream(filter.toLowerCase(Locale.ROOT))
            .filter(word -> !word.isEmpty())
            .toList();
    Stream<Row> rows =
        oldestFirst.stream().filter(row -> words.stream().allMatch(row.searchable()::contains));
    List<Row> ascending =
        (order == Column.SUBMITTED
                ? rows
                : rows.sorted(Comparator.comparing(row -> row.cell(order))))
            .toList();
    return descending ? ascending.reversed() : ascending;
  }
}
