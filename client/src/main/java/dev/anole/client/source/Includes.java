package dev.anole.client.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.anole.protocol.files.Entry;
import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.files.Tree;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the files beside a source file that it needs: headers, and Python modules. */
final class Includes {
  /** Includes stand at the top, and what is larger than this is data. */
  private static final int MOST_BYTES = 4 << 20;

  private static final Pattern INCLUDE =
      Pattern.compile("(?im)^[ \\t]*+#?[ \\t]*+include[ \\t]*+[\"']([^\"'\\r\\n\\x00]++)[\"']");
  private static final Pattern IMPORT =
      Pattern.compile("(?m)^[ \\t]*+(?:from[ \\t]++(\\w++)|import[ \\t]++([\\w., \\t]++))");

  private Includes() {}

  /** The sources, and all that they need in turn. Those are absolute paths, and so are these. */
  static Set<Path> closure(List<Path> sources, boolean python) throws IOException {
    Set<Path> found = new LinkedHashSet<>(sources);
    Deque<Path> unread = new ArrayDeque<>(sources);
    Path home = requireNonNull(sources.getFirst().getParent());
    while (!unread.isEmpty()) {
      Path file = unread.remove();
      for (Path needed : python ? modules(file, home) : headers(file)) {
        if (found.add(needed)) {
          Manifest.checkCount(found.size());
          unread.add(needed);
        }
      }
    }
    return found;
  }

  /** A header that is not beside the file is left to the compiler's own folders. */
  private static List<Path> headers(Path file) throws IOException {
    List<Path> headers = new ArrayList<>();
    for (Matcher include = INCLUDE.matcher(text(file)); include.find(); ) {
      File header = new File(file.toFile().getParentFile(), include.group(1));
      if (!new File(include.group(1)).isAbsolute() && header.isFile()) {
        headers.add(header.toPath().normalize());
      }
    }
    return headers;
  }

  /** Python looks beside the main program. Of a package, all modules are taken. */
  private static List<Path> modules(Path file, Path home) throws IOException {
    List<Path> modules = new ArrayList<>();
    for (Matcher line = IMPORT.matcher(text(file)); line.find(); ) {
      for (String imported : requireNonNullElse(line.group(1), line.group(2)).split(",", -1)) {
        String name = imported.strip().split("\\W", -1)[0];
        if (!name.isEmpty() && Files.isDirectory(home.resolve(name))) {
          for (Entry entry : Tree.list(home.resolve(name), path -> true)) {
            if (entry.path().endsWith(".py")) {
              modules.add(home.resolve(name).resolve(entry.path()));
            }
          }
        }
        if (Files.isRegularFile(home.resolve(name + ".py"))) {
          modules.add(home.resolve(name + ".py"));
        }
      }
    }
    return modules;
  }

  private static String text(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(MOST_BYTES), UTF_8).replace("\uFEFF", "");
    }
  }
}
