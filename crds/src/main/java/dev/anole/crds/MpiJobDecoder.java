package dev.anole.crds;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.io.IOException;
import java.util.function.Consumer;

/**
 * Notes a wrongly typed value on its job instead of throwing. One job that was stored under a
 * looser schema would otherwise fail every list and watch that includes it.
 */
final class MpiJobDecoder extends JsonDeserializer<MpiJob> {

  @Override
  public MpiJob deserialize(JsonParser parser, DeserializationContext context) throws IOException {
    JsonNode tree = context.readTree(parser);
    MpiJob job = new MpiJob();
    Parts parts = new Parts(tree, context, job);
    parts.read("metadata", ObjectMeta.class, job::setMetadata);
    parts.read("status", MpiJobStatus.class, job::setStatus);
    parts.read("spec", MpiJobSpec.class, job::setSpec);
    return job;
  }

  private record Parts(JsonNode tree, DeserializationContext context, MpiJob job) {
    <T> void read(String part, Class<T> type, Consumer<T> setter) throws IOException {
      if (!tree.hasNonNull(part)) {
        return;
      }
      try {
        setter.accept(context.readTreeAsValue(tree.get(part), type));
      } catch (JsonMappingException e) {
        job.couldNotDecode(path(part, e) + " cannot be read: " + e.getOriginalMessage());
      }
    }
  }

  private static String path(String part, JsonMappingException e) {
    StringBuilder path = new StringBuilder(part);
    for (JsonMappingException.Reference step : e.getPath()) {
      path.append(
          step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName());
    }
    return path.toString();
  }
}
