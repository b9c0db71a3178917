package dev.anole.operator.pods;

import dev.anole.protocol.link.Endpoint;
import java.util.List;
import java.util.Set;

/**
 * How this copy of Anole was installed.
 *
 * @param namespace the operator's own
 * @param frontDesk where pods reach the operator
 * @param runtimeImage the launcher image that new jobs get
 * @param pullSecrets for that image, as named in every job's namespace
 * @param imagesWithRuntime repositories whose images have the runtime already
 */
public record Installation(
    String namespace,
    Endpoint frontDesk,
    String runtimeImage,
    String pullPolicy,
    List<String> pullSecrets,
    Set<String> imagesWithRuntime) {

  boolean hasRuntime(String image) {
    String repository = image.replaceFirst("@.*", "").replaceFirst(":[^/]*$", "");
    return imagesWithRuntime.contains(repository);
  }
}
