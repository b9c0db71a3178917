package dev.anole.crds.formats.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The build step that turns the CRD in the class folder, its argument, into a {@link Schema}. */
public final class SchemaWriter {
  /** A keyword that is not among these fails the build, since the validator would miss it. */
  private static final Set<String> UNDERSTOOD =
      Set.of(
          "type",
          "description",
          "enum",
          "pattern",
          "required",
          "properties",
          "items",
          "additionalProperties",
          "minimum",
          "maximum",
          "minLength",
          "maxLength",
          "minItems",
          "maxItems",
          "minProperties",
          "maxProperties",
          "anyOf",
          "x-kubernetes-int-or-string",
          // JobPlans holds a job to the same rules.
          "x-kubernetes-validations");

  private SchemaWriter() {}

  public static void main(String[] arguments) throws IOException {
    Path classes = Path.of(arguments[0]);
    JsonNode job =
        new YAMLMapper()
            .readTree(classes.resolve("META-INF/fabric8/mpijobs.mpi.anole.dev-v1.yml").toFile())
            .requiredAt("/spec/versions/0/schema/openAPIV3Schema");
    ObjectNode fields = (ObjectNode) job.required("properties");
    fields.remove("status");
    fields.putObject("apiVersion").put("type", "string");
    fields.putObject("kind").put("type", "string");
    fields.set("metadata", fields.requiredAt("/spec/properties/template/properties/metadata"));
    Path file =
        classes.resolve(Schema.class.getPackageName().replace('.', '/')).resolve(Schema.RESOURCE);
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      convert(job, ".job").write(out);
    }
  }

  private static Schema convert(JsonNode schema, String path) {
    for (Map.Entry<String, JsonNode> keyword : schema.properties()) {
      if (!UNDERSTOOD.contains(keyword.getKey())) {
        throw new IllegalStateException("teach Schema the CRD's keyword " + keyword.getKey());
      }
    }
    Map<String, Schema> fields = new TreeMap<>();
    schema
        .path("properties")
        .forEachEntry((name, field) -> fields.put(name, convert(field, path + "." + name)));
    JsonNode element =
        schema.has("items") ? schema.get("items") : schema.get("additionalProperties");
    return new Schema(
        schema.path("type").asText(Schema.INT_OR_STRING),
        schema.path("description").asText(StandardFields.describe(path)),
        schema.path("enum").valueStream().map(JsonNode::asText).toList(),
        schema.path("pattern").asText(),
        bound(schema, "min", Long.MIN_VALUE),
        bound(schema, "max", Long.MAX_VALUE),
        schema.path("required").valueStream().map(JsonNode::asText).toList(),
        fields,
        element == null ? null : convert(element, path));
  }

  private static long bound(JsonNode schema, String start, long otherwise) {
    return schema
        .propertyStream()
        .filter(keyword -> keyword.getKey().startsWith(start))
        .mapToLong(keyword -> keyword.getValue().asLong())
        .findFirst()
        .orElse(otherwise);
  }
}
