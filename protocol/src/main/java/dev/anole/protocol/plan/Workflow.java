package dev.anole.protocol.plan;

import dev.anole.protocol.files.FilePattern;
import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.link.Bytes;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What surrounds a job's program: files in and out, hooks, a script and standard input.
 *
 * @param files a sandbox that is small enough for the job's manifest
 * @param upload whether a client sends the sandbox to the store instead
 * @param script runs in place of the pools' commands, and starts MPI steps itself
 * @param outputs patterns of the files to keep; even an empty list keeps the log
 * @param ownFolder whether ranks run in the sandbox's folder, not where their agent started
 * @param attended whether a client is about to attach, and to feed standard input
 * @param stallTimeout how long the ranks may show no sign of progress
 */
public record Workflow(
    List<InlineFile> files,
    boolean upload,
    Optional<String> script,
    Optional<String> pre,
    Optional<String> post,
    Optional<List<String>> outputs,
    boolean ownFolder,
    boolean attended,
    Optional<Duration> stallTimeout) {
  /** Every worker gets the plan, and Kubernetes keeps the manifest in etcd. */
  public static final int MOST_INLINE_BYTES = 128 << 10;

  public static final int MOST_INLINE_FILES = 200;

  /** The exit code of a stalled program, as timeout(1) has it. {@code restartOn} may list it. */
  public static final int STALLED = 124;

  public static final Workflow NONE =
      new Workflow(
          List.of(),
          false,
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          false,
          false,
          Optional.empty());

  /** A file of the sandbox. */
  public record InlineFile(String path, boolean executable, Bytes content) {}

  public Workflow {
    files = List.copyOf(files);
    Require.that(files.isEmpty() || !upload, "a sandbox has files or an upload, not both");
    Require.between("the number of files in sandbox", files.size(), 0, MOST_INLINE_FILES);
    int bytes = 0;
    for (InlineFile file : files) {
      bytes += file.content().size();
    }
    Require.that(
        bytes <= MOST_INLINE_BYTES,
        "the files in sandbox have "
            + bytes
            + " bytes, and at most "
            + MOST_INLINE_BYTES
            + " fit in a manifest; give only the path of larger ones, and they are uploaded");
    if (!files.isEmpty()) {
      Manifest.checkPaths(files.stream().map(InlineFile::path).toList());
    }
    if (outputs.isPresent()) {
      outputs.get().forEach(FilePattern::of);
    }
    Require.that(
        stallTimeout.isEmpty() || stallTimeout.get().isPositive(),
        "stallTimeout must be longer than 0s");
  }

  /** Whether there is more to keep than the log. */
  public boolean namesOutputFiles() {
    return outputs.filter(patterns -> !patterns.isEmpty()).isPresent();
  }

  /** Whether workers need a workspace. */
  public boolean usesFiles() {
    return needsStore() || !files.isEmpty() || script.isPresent() || post.isPresent();
  }

  /** What a pre hook has made must outlast every worker, but not the job. */
  public boolean needsStore() {
    return needsLastingStore() || pre.isPresent();
  }

  /** Whether the store needs a volume that outlasts its pod. */
  public boolean needsLastingStore() {
    return upload || outputs.isPresent();
  }
}
