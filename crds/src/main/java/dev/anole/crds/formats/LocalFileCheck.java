package dev.anole.crds.formats;

import static dev.anole.crds.formats.Findings.quote;

import dev.anole.crds.SandboxSpec;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sees that the local files of a sandbox exist, and that no two would land in one place. */
final class LocalFileCheck {
  /** Each takes the listing of a folder. */
  private static final int MOST_SUGGESTIONS = 20;

  private final Findings findings;
  private int absent;

  /** The jobs of a parametric file mostly name the same files. */
  private final Map<LocalFile, List<LocalFile.Found>> looked = new HashMap<>();

  LocalFileCheck(Findings findings) {
    this.findings = findings;
  }

  void check(ReadJob job) {
    Map<String, String> origins = new HashMap<>();
    SandboxSpec sandbox = job.job().getSpec().sandbox();
    if (sandbox != null && sandbox.files() != null) {
      sandbox.files().forEach(file -> origins.put(file.path(), "the file given in the manifest"));
    }
    for (LocalFile file : job.files()) {
      for (LocalFile.Found found : looked.computeIfAbsent(file, this::look)) {
        String origin = found.source().normalize().toString();
        String earlier = origins.putIfAbsent(found.target(), origin);
        if (earlier != null && !earlier.equals(origin)) {
          findings.error(
              file.place(),
              "%s and %s would both be %s in the job's folder"
                  .formatted(earlier, origin, quote(found.target())));
        }
      }
    }
  }

  private List<LocalFile.Found> look(LocalFile file) {
    try {
      List<LocalFile.Found> found = file.find();
      if (found.isEmpty()) {
        findings.absent(
            file.place(),
            file.hasWildcard()
                ? "no sandbox file matches " + quote(file.pattern())
                : "the sandbox file " + quote(file.pattern()) + " does not exist",
            file.hasWildcard() || ++absent > MOST_SUGGESTIONS ? null : neighbour(file));
      }
      return found;
    } catch (IOException e) {
      findings.absent(
          file.place(), "cannot look for " + quote(file.pattern()) + ": " + Source.why(e), null);
      return List.of();
    }
  }

  private static @Nullable String neighbour(LocalFile file) throws IOException {
    String start = file.pattern().substring(0, file.pattern().lastIndexOf('/') + 1);
    List<String> names =
        new LocalFile(file.folder(), start + "*", true, false, file.place())
            .find().stream().map(LocalFile.Found::target).toList();
    String nearest = Nearest.to(file.pattern().substring(start.length()), names);
    return nearest == null ? null : start + nearest;
  }
}
