package dev.anole.crds;

import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.JSONSchemaProps;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The CRD that this build generated. */
final class Crd {
  static final KubernetesSerialization JSON = new KubernetesSerialization();
  static final String TEXT = read("target/classes/META-INF/fabric8/mpijobs.mpi.anole.dev-v1.yml");
  static final CustomResourceDefinition DEFINITION =
      JSON.unmarshal(TEXT, CustomResourceDefinition.class);

  private Crd() {}

  /** The schema of "spec" or "status". */
  static JSONSchemaProps part(String name) {
    return DEFINITION
        .getSpec()
        .getVersions()
        .getFirst()
        .getSchema()
        .getOpenAPIV3Schema()
        .getProperties()
        .get(name);
  }

  /** A job named heat, from the fields of its spec in YAML's flow style. */
  static MpiJob job(String spec) {
    return JSON.unmarshal(
        "apiVersion: mpi.anole.dev/v1\nkind: MPIJob\nmetadata: {name: heat}\nspec: {" + spec + "}",
        MpiJob.class);
  }

  private static String read(String file) {
    try {
      return Files.readString(Path.of(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
