package dev.anole.crds.formats.jdl;

import static dev.anole.crds.formats.Findings.quote;

import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.LocalFile;
import dev.anole.crds.formats.Nearest;
import dev.anole.crds.formats.Remedy;
import dev.anole.crds.formats.jdl.Description.Given;
import dev.anole.protocol.files.FilePattern;
import dev.anole.protocol.files.Manifest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A job's InputSandbox and OutputSandbox. */
final class Sandboxes {
  private static final Pattern URI_START =
      Pattern.compile("[A-Za-z][-+.A-Za-z0-9]+://|(?i:lfn|guid):");
  private static final Pattern ABSOLUTE = Pattern.compile("([A-Za-z]:)?/");
  private static final String LOCAL = "file://";

  /** How CREAM is told to keep the output until it is fetched. */
  private static final String KEPT_AT_THE_SITE = "gsiftp://localhost";

  private final List<LocalFile> inputs = new ArrayList<>();
  private final List<String> outputs = new ArrayList<>();

  /** {@code folder} is what relative paths start from. */
  Sandboxes(Description job, Path folder, Findings findings) {
    Optional<Given<String>> base = job.text("InputSandboxBaseURI");
    base.ifPresent(Sandboxes::requireShort);
    for (Given<String> entry : named(job, "InputSandbox", findings)) {
      requireShort(entry);
      String path = local(entry);
      if (base.isPresent() && !ABSOLUTE.matcher(path).lookingAt()) {
        path = local(base.get()) + "/" + path;
      }
      inputs.add(new LocalFile(folder, path, true, false, entry.place()));
    }
    for (Given<String> entry : named(job, "OutputSandbox", findings)) {
      try {
        outputs.add(FilePattern.of(entry.value()).text());
      } catch (IllegalArgumentException e) {
        findings.error(entry.place(), String.valueOf(e.getMessage()));
      }
    }
    for (String attribute : List.of("OutputSandboxDestURI", "OutputSandboxBaseDestURI")) {
      for (Given<String> destination : job.texts(attribute)) {
        checkDestination(attribute, destination, findings);
      }
    }
  }

  List<LocalFile> inputs() {
    return inputs;
  }

  List<String> outputs() {
    return outputs.stream().distinct().toList();
  }

  boolean brings(String name) {
    return inputs.stream().anyMatch(input -> lastName(input.pattern()).equals(name));
  }

  boolean keeps(String name) {
    return outputs.stream().anyMatch(output -> FilePattern.of(output).matches(name));
  }

  /**
   * Sees that a file which an attribute names will be on the worker.
   *
   * @throws Stop unless it is an absolute path, or the name of an input
   */
  void require(String attribute, Given<String> file) {
    requireShort(file);
    String name = file.value();
    if (name.startsWith("/")) {
      return;
    } else if (name.contains("/")) {
      throw new Stop(
          file.place(),
          attribute + " must be an absolute path, or the name alone of a file in InputSandbox",
          quote(lastName(name)));
    }
    List<String> names = inputs.stream().map(input -> lastName(input.pattern())).toList();
    if (names.stream().noneMatch(each -> new FilePattern(each, List.of(each)).matches(name))) {
      String nearest = Nearest.to(name, names);
      throw new Stop(
          file.place(),
          "%s is %s, which is neither in InputSandbox nor an absolute path"
              .formatted(attribute, quote(name)),
          nearest == null ? null : quote(nearest),
          new Remedy.Include("InputSandbox", name));
    }
  }

  static void requireShort(Given<String> path) {
    if (path.value().length() > Manifest.LONGEST_PATH) {
      throw new Stop(
          path.place(), "a path may have at most " + Manifest.LONGEST_PATH + " characters");
    }
  }

  static String lastName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private static List<Given<String>> named(Description job, String attribute, Findings findings) {
    List<Given<String>> entries = new ArrayList<>();
    for (Given<String> entry : job.texts(attribute)) {
      if (entry.value().isBlank()) {
        findings.warning(entry.place(), "an empty name in " + attribute + " is passed over");
      } else {
        entries.add(entry);
      }
    }
    return entries;
  }

  /** A file that was written on Windows has backslashes. */
  static String local(Given<String> entry) {
    String path = entry.value().replace('\\', '/');
    if (path.startsWith(LOCAL)) {
      return path.substring(LOCAL.length())
          .replaceFirst("^(localhost)?/(?=[A-Za-z]:)|^localhost(?=/)", "");
    } else if (URI_START.matcher(path).lookingAt()) {
      throw new Stop(
          entry.place(),
          quote(path)
              + " is on remote storage, which Anole does not reach; copy it to this machine");
    }
    return path;
  }

  private static void checkDestination(
      String attribute, Given<String> destination, Findings findings) {
    String uri = destination.value();
    if (uri.equals(KEPT_AT_THE_SITE) || uri.startsWith(KEPT_AT_THE_SITE + "/")) {
      findings.note(destination.place(), "the output is kept until you fetch it");
    } else {
      findings.error(
          destination.place(),
          "Anole cannot send output to "
              + quote(uri)
              + "; remove "
              + attribute
              + ", and fetch the output from the job");
    }
  }
}
