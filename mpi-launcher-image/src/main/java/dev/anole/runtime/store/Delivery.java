package dev.anole.runtime.store;

import dev.anole.protocol.files.Entry;
import dev.anole.protocol.files.Manifest;
import dev.anole.runtime.files.OutputFiles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The output files that one worker has sent. Stores keep these on disk.
 *
 * @param attempt the latest that the worker had seen
 * @param last whether they are what it left behind, not a glimpse of a run
 */
public record Delivery(int worker, String name, int attempt, boolean last, Manifest files) {
  private record Candidate(Delivery from, Entry file) {}

  /** Of several files with one path, the first in this order is the likeliest result. */
  private static final Comparator<Candidate> PRECEDENCE =
      Comparator.<Candidate>comparingInt(candidate -> -candidate.from.attempt)
          .thenComparing(candidate -> !candidate.from.last)
          .thenComparing(candidate -> candidate.file.source().equals(OutputFiles.SHARED))
          .thenComparingInt(candidate -> candidate.from.worker);

  /**
   * All workers' files in one tree, in which each entry's source is "WORKER/PATH". A file whose
   * path is taken by a different one goes into the folder from-WORKER.
   */
  static Manifest merge(Collection<Delivery> deliveries) {
    List<Candidate> candidates = new ArrayList<>();
    deliveries.forEach(
        from -> from.files.entries().forEach(file -> candidates.add(new Candidate(from, file))));
    candidates.sort(PRECEDENCE);
    NavigableMap<String, Entry> tree = new TreeMap<>();
    for (Candidate candidate : candidates) {
      Entry file = candidate.file;
      if (Optional.ofNullable(tree.get(file.path())).filter(file::hasContentOf).isPresent()) {
        continue;
      }
      String path = file.path();
      for (String folder = OutputFiles.folderOf(candidate.from.name);
          isTaken(tree, path);
          folder += "_") {
        path = folder + "/" + file.path();
      }
      tree.put(path, file.withPath(path).withSource(candidate.from.name + "/" + file.path()));
    }
    return new Manifest(List.copyOf(tree.values()));
  }

  private static boolean isTaken(NavigableMap<String, Entry> tree, String path) {
    for (int end = path.indexOf('/'); end > 0; end = path.indexOf('/', end + 1)) {
      if (tree.containsKey(path.substring(0, end))) {
        return true;
      }
    }
    String inside = tree.ceilingKey(path + "/");
    return tree.containsKey(path) || (inside != null && inside.startsWith(path + "/"));
  }
}
