package dev.anole.crds;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.anole.protocol.files.Manifest;
import dev.anole.protocol.plan.Workflow;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files that every worker gets. */
public record SandboxSpec(
    @JsonPropertyDescription("Small files, with at most 128 KiB in all.")
        @Size(max = Workflow.MOST_INLINE_FILES)
        @Nullable List<File> files,
    @JsonPropertyDescription(
            "Whether the files are uploaded to the job's store instead, as `anole submit` does with large ones. The job waits for them.")
        @Nullable Boolean upload) {
  /** One file. */
  public record File(
      @JsonPropertyDescription("Its path in the job's folder, such as `data/mesh.dat`.")
          @Required
          @Size(min = 1, max = Manifest.LONGEST_PATH)
          String path,
      @JsonPropertyDescription("Its content, if that is text.") @Nullable String text,
      @JsonPropertyDescription("Its content in Base64, if it is not.") @Nullable String base64,
      @JsonPropertyDescription("Whether it may be run. Default: `false`.")
          @Nullable Boolean executable) {}
}
