package dev.anole.crds;

import static java.util.Objects.requireNonNullElse;

import dev.anole.protocol.link.Bytes;
import dev.anole.protocol.plan.Durations;
import dev.anole.protocol.plan.Workflow;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads what surrounds a job's program from its spec. */
final class Workflows {
  private Workflows() {}

  /** {@code workingDir} is that of the ranks' container. */
  static Workflow of(MpiJobSpec spec, @Nullable String workingDir) {
    SandboxSpec sandbox = requireNonNullElse(spec.sandbox(), new SandboxSpec(null, null));
    HooksSpec hooks = requireNonNullElse(spec.hooks(), new HooksSpec(null, null));
    List<SandboxSpec.File> files = requireNonNullElse(sandbox.files(), List.of());
    // A post hook alone has nothing to do with the job's folder.
    boolean fillsFolder =
        spec.sandbox() != null
            || spec.output() != null
            || spec.script() != null
            || hooks.pre() != null;
    return new Workflow(
        files.stream().map(Workflows::inline).toList(),
        Boolean.TRUE.equals(sandbox.upload()),
        Optional.ofNullable(spec.script()),
        Optional.ofNullable(hooks.pre()),
        Optional.ofNullable(hooks.post()),
        Optional.ofNullable(spec.output())
            .map(output -> requireNonNullElse(output.files(), List.of())),
        fillsFolder && (workingDir == null || workingDir.isEmpty()),
        Boolean.TRUE.equals(spec.stdin()),
        Optional.ofNullable(spec.stallTimeout())
            .map(text -> Durations.parse("stallTimeout", text)));
  }

  private static Workflow.InlineFile inline(SandboxSpec.File file) {
    String place = "the sandbox file " + file.path();
    if (file.text() != null && file.base64() != null) {
      throw new IllegalArgumentException(place + " has both text and base64");
    }
    if (file.text() == null && file.base64() == null) {
      throw new IllegalArgumentException(
          place + " has neither text nor base64; only anole submit reads it from your machine");
    }
    try {
      Bytes content =
          file.base64() == null
              ? Bytes.of(requireNonNullElse(file.text(), ""))
              : Bytes.of(Base64.getDecoder().decode(file.base64().replaceAll("\\s", "")));
      return new Workflow.InlineFile(file.path(), Boolean.TRUE.equals(file.executable()), content);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(place + " is not valid Base64: " + e.getMessage(), e);
    }
  }
}
