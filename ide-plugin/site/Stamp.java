import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;

/**
 * usage: java Stamp.java VERSION PLATFORM_FOLDER OUTPUT_FOLDER BUNDLE...
 *
 * <p>Copies bundles with their final version, and with a range for each bundle that they require:
 * just that version for ours, and from the pinned one to the next major version for Eclipse's.
 */
class Stamp {
  public static void main(String[] arguments) throws IOException {
    String version = arguments[0];
    List<Path> bundles = Arrays.stream(arguments).skip(3).map(Path::of).toList();
    Map<String, String> ranges = new HashMap<>();
    try (Stream<Path> platform = Files.list(Path.of(arguments[1]))) {
      for (Path jar : platform.toList()) {
        Attributes headers = manifest(jar).getMainAttributes();
        ranges.put(name(headers), compatibleWith(headers.getValue("Bundle-Version")));
      }
    }
    for (Path jar : bundles) {
      ranges.put(name(manifest(jar).getMainAttributes()), "[" + version + "," + version + "]");
    }
    for (Path jar : bundles) {
      Manifest manifest = manifest(jar);
      Attributes headers = manifest.getMainAttributes();
      headers.putValue("Bundle-Version", version);
      headers.putValue("Require-Bundle", withRanges(headers.getValue("Require-Bundle"), ranges));
      copy(jar, manifest, Path.of(arguments[2]).resolve(jar.getFileName()));
    }
  }

  private static String withRanges(String required, Map<String, String> ranges) {
    return Arrays.stream(required.split(","))
        .map(
            clause -> {
              String range = ranges.get(clause.split(";")[0]);
              return clause + ";bundle-version=\"" + Objects.requireNonNull(range, clause + " is not pinned") + '"';
            })
        .collect(Collectors.joining(","));
  }

  private static String compatibleWith(String version) {
    String[] parts = (version + ".0").split("\\.");
    return "[%s.%s.0,%d.0.0)".formatted(parts[0], parts[1], Integer.parseInt(parts[0]) + 1);
  }

  private static String name(Attributes headers) {
    return headers.getValue("Bundle-SymbolicName").split(";")[0].strip();
  }

  private static Manifest manifest(Path jar) throws IOException {
    try (JarFile file = new JarFile(jar.toFile(), false)) {
      return file.getManifest();
    }
  }

  private static void copy(Path from, Manifest manifest, Path to) throws IOException {
    try (JarFile in = new JarFile(from.toFile());
        JarOutputStream out = new JarOutputStream(Files.newOutputStream(to), manifest)) {
      for (ZipEntry entry : in.stream().toList()) {
        if (!entry.getName().equals(JarFile.MANIFEST_NAME)) {
          out.putNextEntry(new ZipEntry(entry.getName()));
          in.getInputStream(entry).transferTo(out);
        }
      }
    }
  }
}
