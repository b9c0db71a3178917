package dev.anole.client.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.anole.client.Problem;
import dev.anole.client.Specs;
import dev.anole.crds.MpiJob;
import dev.anole.crds.SandboxSpec;
import dev.anole.crds.formats.LocalFile;
import dev.anole.crds.formats.ReadJob;
import dev.anole.protocol.files.Entry;
import dev.anole.protocol.files.FileNames;
import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.files.Tree;
import dev.anole.protocol.files.Trouble;
import dev.anole.protocol.plan.Workflow;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Puts a job's local files into its manifest if they fit, and otherwise lists them for an upload.
 */
public final class SandboxPacker {
  /** Enough of a file to hold a script's first line. */
  private static final int HEAD = 512;

  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\uFFFE\\uFFFF&&[^\n\t]]");

  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final Map<String, Path> files = new HashMap<>();
  private final List<String> warnings = new ArrayList<>();

  private SandboxPacker() {}

  /** Packs a job of a job file. */
  public static PackedJob pack(ReadJob read) {
    return pack(read.job(), sources(read));
  }

  /** What the job file's paths and wildcards stand for now. */
  public static List<SandboxSource> sources(ReadJob read) {
    List<SandboxSource> sources = new ArrayList<>();
    for (LocalFile file : read.files()) {
      try {
        List<LocalFile.Found> found = file.find();
        if (found.isEmpty()) {
          throw new NoSuchFileException(file.pattern());
        }
        found.forEach(
            each ->
                sources.add(
                    new SandboxSource(
                        each.source(), each.target(), file.executable(), file.place().toString())));
      } catch (IOException e) {
        throw Problem.badInput(file.place() + ": " + Trouble.describe(e));
      }
    }
    return sources;
  }

  /**
   * Reads no more than the start of a large file, and changes nothing.
   *
   * @throws Problem if the job is not valid, a file is absent or unreadable, or a link leads
   *     outside its folder
   */
  public static PackedJob pack(MpiJob job, List<SandboxSource> sources) {
    Workflow workflow = Specs.plan(job).workflow();
    if (sources.isEmpty() && !workflow.upload()) {
      return new PackedJob(job, Optional.empty(), List.of());
    } else if (sources.isEmpty()) {
      throw Problem.badInput(
          "the job "
              + job.getMetadata().getName()
              + " sets sandbox.upload, and names no files to upload");
    }
    SandboxPacker packer = new SandboxPacker();
    for (SandboxSource source : sources) {
      try {
        packer.add(source);
      } catch (IOException | IllegalArgumentException e) {
        throw Problem.badInput(source.place() + ": " + Trouble.describe(e));
      }
    }
    try {
      return packer.finish(job, workflow);
    } catch (IOException | IllegalArgumentException e) {
      throw Problem.badInput(
          "the sandbox of " + job.getMetadata().getName() + ": " + Trouble.describe(e));
    }
  }

  private void add(SandboxSource source) throws IOException {
    Path real = source.path().toRealPath();
    if (Files.isSymbolicLink(source.path())
        && !real.startsWith(
            requireNonNull(source.path().toAbsolutePath().getParent()).toRealPath())) {
      throw new IllegalArgumentException(
          source.path()
              + " is a link to "
              + real
              + ", which is outside its folder; name that itself if you mean it");
    }
    BasicFileAttributes attributes = Files.readAttributes(real, BasicFileAttributes.class);
    if (attributes.isOther()) {
      throw new IllegalArgumentException(source.path() + " is neither a file nor a folder");
    } else if (!source.target().isEmpty()) {
      add(Entry.of(source.target(), real, attributes), real, source.executable());
    }
    if (attributes.isDirectory()) {
      List<Entry> inside = Tree.list(real, path -> true);
      new Manifest(inside).requireLinksInside();
      String prefix = source.target().isEmpty() ? "" : source.target() + "/";
      for (Entry entry : inside) {
        add(entry.withPath(prefix + entry.path()), FileNames.resolve(real, entry.path()), false);
      }
    }
  }

  private void add(Entry found, Path file, boolean executable) throws IOException {
    Entry earlier = entries.get(found.path());
    boolean bothFolders =
        earlier != null && earlier.kind() == Entry.Kind.FOLDER && found.kind() == Entry.Kind.FOLDER;
    Path other = files.putIfAbsent(found.path(), file);
    if (other != null && !other.equals(file) && !bothFolders) {
      throw new IllegalArgumentException(
          "both " + other + " and " + file + " would become " + found.path());
    }
    Entry entry = found;
    if (found.hasContent()) {
      String head = head(file);
      boolean program =
          executable
              || isProgram(found, file, head)
              || (earlier != null && earlier.kind() == Entry.Kind.PROGRAM);
      entry = found.withKind(program ? Entry.Kind.PROGRAM : Entry.Kind.FILE);
      if (earlier == null
          && (head.startsWith("#!") || found.path().endsWith(".sh"))
          && head.contains("\r\n")) {
        warnings.add(
            found.path()
                + " has Windows line ends (CRLF), which break a script on Linux; save it with LF");
      }
    }
    entries.put(entry.path(), entry);
    Manifest.checkCount(entries.size());
  }

  /** Windows has no modes and calls every file executable, so there the content decides. */
  private static boolean isProgram(Entry entry, Path file, String head) {
    return file.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? entry.kind() == Entry.Kind.PROGRAM
        : head.startsWith("#!") || head.startsWith("\177ELF");
  }

  private static String head(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(HEAD), ISO_8859_1);
    }
  }

  private PackedJob finish(MpiJob job, Workflow workflow) throws IOException {
    List<Entry> all = new ArrayList<>(entries.values());
    for (Workflow.InlineFile file : workflow.files()) {
      Entry.Kind kind = file.executable() ? Entry.Kind.PROGRAM : Entry.Kind.FILE;
      all.add(
          new Entry(file.path(), kind, file.content().size(), System.currentTimeMillis(), 0, ""));
    }
    all.sort(Comparator.comparing(Entry::path));
    Manifest manifest = new Manifest(all);
    if (workflow.upload() || !fitsInline(manifest)) {
      return new PackedJob(
          Specs.withSandbox(job, new SandboxSpec(null, true)),
          Optional.of(new Upload(manifest, files, workflow.files())),
          warnings);
    }
    List<SandboxSpec.File> inline = new ArrayList<>();
    for (Workflow.InlineFile file : workflow.files()) {
      inline.add(inline(file.path(), file.executable(), file.content().array()));
    }
    for (Entry entry : entries.values()) {
      if (entry.hasContent()) {
        byte[] content = Files.readAllBytes(requireNonNull(files.get(entry.path())));
        inline.add(inline(entry.path(), entry.kind() == Entry.Kind.PROGRAM, content));
      }
    }
    return new PackedJob(
        Specs.withSandbox(job, new SandboxSpec(inline, null)), Optional.empty(), warnings);
  }

  /** A manifest has no way to write a link or an empty folder. */
  private static boolean fitsInline(Manifest manifest) {
    List<Entry> plain = manifest.entries().stream().filter(Entry::hasContent).toList();
    return plain.size() <= Workflow.MOST_INLINE_FILES
        && manifest.bytes() <= Workflow.MOST_INLINE_BYTES
        && manifest.entries().stream()
            .allMatch(
                entry ->
                    entry.hasContent()
                        || plain.stream()
                            .anyMatch(file -> file.path().startsWith(entry.path() + "/")));
  }

  private static SandboxSpec.File inline(String path, boolean executable, byte[] content) {
    String text = asText(content);
    return new SandboxSpec.File(
        path,
        text,
        text == null ? Base64.getEncoder().encodeToString(content) : null,
        executable ? true : null);
  }

  /** Null unless YAML would keep it byte for byte. */
  private static @Nullable String asText(byte[] content) {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(content)).toString();
      return CONTROL.matcher(text).find() ? null : text;
    } catch (CharacterCodingException binary) {
      return null;
    }
  }
}
