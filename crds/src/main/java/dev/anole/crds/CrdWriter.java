package dev.anole.crds;

import static java.util.Objects.requireNonNull;

import dev.anole.protocol.plan.Warning;
import io.fabric8.crdv2.generator.CRDGenerator;
import io.fabric8.crdv2.generator.CRDPostProcessor;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceColumnDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceColumnDefinitionBuilder;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionVersion;
import io.fabric8.kubernetes.api.model.apiextensions.v1.JSONSchemaProps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The build step that writes the CRD into the folder given as its argument. It adds what
 * annotations cannot say: the order of the columns, and rules for fields of Fabric8's classes.
 */
public final class CrdWriter implements CRDPostProcessor {
  private static final String QUANTITY =
      "^[+]?([0-9]+([.][0-9]*)?|[.][0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$";

  private static final String STORE_SIZE = "^[0-9]{1,15}([.][0-9]{1,3})?([KMGTP]i|[kMGTP])?$";
  private static final String OBJECT_NAME = "^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$";
  private static final long LONGEST_OBJECT_NAME = 253;

  /** The other fields that take a number or a string are ports. */
  private static final Set<String> QUANTITY_FIELDS =
      Set.of("limits", "requests", "overhead", "sizeLimit", "divisor");

  private CrdWriter() {}

  public static void main(String[] arguments) throws IOException {
    new CRDGenerator()
        .customResourceClasses(MpiJob.class)
        .withPostProcessor(new CrdWriter())
        .withMinQuotes(true)
        .inOutputDir(Files.createDirectories(Path.of(arguments[0])).toFile())
        .generate();
  }

  @Override
  public HasMetadata process(HasMetadata crd, String crdSpecVersion) {
    CustomResourceDefinitionVersion version =
        ((CustomResourceDefinition) crd).getSpec().getVersions().getFirst();
    version.setAdditionalPrinterColumns(
        List.of(
            column("Phase", "string", ".status.phase"),
            column("Workers", "integer", ".spec.workers"),
            column("Replacements", "integer", ".status.replacements"),
            column("Age", "date", ".metadata.creationTimestamp"),
            column("Message", "string", ".status.message").edit().withPriority(1).build()));
    JSONSchemaProps job = version.getSchema().getOpenAPIV3Schema();
    job.setDescription("An MPI program and the pods that it runs on.");
    job.setRequired(List.of("spec"));
    job.getProperties()
        .forEach(
            (name, part) -> {
              part.setDescription(
                  name.equals("spec")
                      ? "What to run. " + Changes.SUMMARY
                      : "Where the job stands. Only the operator writes it.");
              checkQuantities(name, part);
            });
    JSONSchemaProps spec = field(job, "spec");
    checkValues(spec);
    Changes.restrict(spec);
    return crd;
  }

  private static void checkValues(JSONSchemaProps spec) {
    JSONSchemaProps exitCode = field(spec, "restartOn").getItems().getSchema();
    exitCode.setMinimum(1.0);
    exitCode.setMaximum((double) MpiJobSpec.HIGHEST_EXIT_CODE);
    JSONSchemaProps store = field(spec, "store");
    field(store, "size").setPattern(STORE_SIZE);
    Stream.of(
            field(store, "claimName"),
            field(store, "storageClassName"),
            field(spec, "after").getItems().getSchema())
        .forEach(
            name -> {
              name.setPattern(OBJECT_NAME);
              name.setMaxLength(LONGEST_OBJECT_NAME);
            });
    JSONSchemaProps signal = field(field(spec, "warning"), "signal");
    signal.setPattern("^(SIG)?(" + String.join("|", Warning.SIGNALS).replace("SIG", "") + ")$");
    signal.setDescription(
        "One of " + String.join(", ", Warning.SIGNALS) + ". " + signal.getDescription());
  }

  private static JSONSchemaProps field(JSONSchemaProps parent, String name) {
    return requireNonNull(parent.getProperties().get(name), name);
  }

  private static CustomResourceColumnDefinition column(String name, String type, String path) {
    return new CustomResourceColumnDefinitionBuilder()
        .withName(name)
        .withType(type)
        .withJsonPath(path)
        .build();
  }

  private static void checkQuantities(String field, JSONSchemaProps schema) {
    if (QUANTITY_FIELDS.contains(field)
        && Boolean.TRUE.equals(schema.getXKubernetesIntOrString())) {
      schema.setPattern(QUANTITY);
    }
    schema.getProperties().forEach(CrdWriter::checkQuantities);
    if (schema.getItems() != null) {
      checkQuantities(field, schema.getItems().getSchema());
    }
    if (schema.getAdditionalProperties() != null) {
      checkQuantities(field, schema.getAdditionalProperties().getSchema());
    }
  }
}
