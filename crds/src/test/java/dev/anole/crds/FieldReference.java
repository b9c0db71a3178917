package dev.anole.crds;

import static java.util.stream.Collectors.joining;

import dev.anole.protocol.plan.Durations;
import io.fabric8.kubernetes.api.model.apiextensions.v1.JSONSchemaProps;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;

/** Renders docs/reference.md from the CRD, with fields in the order of their records. */
final class FieldReference {
  private final StringBuilder page = new StringBuilder();

  static String render(String refreshCommand) {
    FieldReference reference = new FieldReference();
    reference.page.append(
        """
        # MPIJob reference

        <!-- Generated from the CRD. Change the classes in crds/, then run: %s -->

        `apiVersion: mpi.anole.dev/v1`, `kind: MPIJob`, short name `mj`. A job's name has at most %d characters and no dot.
        A duration is a number and a unit (`h`, `m`, `s`, `ms`), or several: `30s`, `1m30s`, `0.5s`.
        Types with a capital letter are Kubernetes' own. Defaults are never written into the spec.
        [Installing Anole](install.md#what-the-operator-reports) lists the reasons in conditions and Events.
        """
            .formatted(refreshCommand, MpiJob.LONGEST_NAME));
    reference.section("spec", MpiJobSpec.class);
    reference.page.append("\nA spec is refused unless it follows these rules:\n\n");
    Crd.part("spec").getXKubernetesValidations().stream()
        .filter(rule -> !rule.getRule().contains("oldSelf"))
        .forEach(rule -> reference.page.append("- " + rule.getMessage() + "\n"));
    reference.section("status", MpiJobStatus.class);
    return reference.page.toString();
  }

  private void section(String name, Class<?> type) {
    JSONSchemaProps schema = Crd.part(name);
    page.append(
        "\n## %s\n\n%s\n\n| Field | Type | Meaning |\n|---|---|---|\n"
            .formatted(name, schema.getDescription()));
    rows("", type, schema, name.equals("spec"));
  }

  private void rows(String prefix, Class<?> type, JSONSchemaProps parent, boolean markRequired) {
    for (RecordComponent field : type.getRecordComponents()) {
      JSONSchemaProps schema = parent.getProperties().get(field.getName());
      String path = prefix + field.getName();
      if (schema.getDescription() == null) {
        throw new AssertionError(path + " has no description");
      }
      boolean list = schema.getItems() != null;
      Class<?> element = list ? elementOf(field.getGenericType()) : field.getType();
      JSONSchemaProps elementSchema = list ? schema.getItems().getSchema() : schema;
      page.append(
          "| `%s` | %s%s%s | %s |\n"
              .formatted(
                  path,
                  list ? "list of " : "",
                  typeName(element, elementSchema),
                  markRequired && parent.getRequired().contains(field.getName())
                      ? ", required"
                      : "",
                  schema.getDescription()));
      if (element.isRecord()) {
        rows(path + (list ? "[]." : "."), element, elementSchema, markRequired);
      }
    }
  }

  private static Class<?> elementOf(Type list) {
    return (Class<?>) ((ParameterizedType) list).getActualTypeArguments()[0];
  }

  private static String typeName(Class<?> type, JSONSchemaProps schema) {
    if (type.getPackageName().startsWith("io.fabric8")) {
      return type.getSimpleName();
    }
    if (!schema.getEnum().isEmpty()) {
      return schema.getEnum().stream()
          .map(value -> "`" + value.asText() + "`")
          .collect(joining(", "));
    }
    if (Durations.PATTERN.equals(schema.getPattern())) {
      return "duration";
    }
    if (schema.getMinimum() == null) {
      return schema.getType();
    }
    boolean bounded = schema.getMaximum() != null && schema.getMaximum() < Integer.MAX_VALUE;
    return schema.getMinimum().longValue()
        + (bounded ? " to " + schema.getMaximum().longValue() : " or more");
  }
}
