package dev.anole.crds.formats.manifest;

import static dev.anole.crds.formats.Findings.quote;

import dev.anole.crds.MpiJob;
import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Names;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.Remedy;
import dev.anole.crds.formats.jdl.JdlReader;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The API server's rules for a job's name, namespace and labels, which are in no schema. */
final class MetadataCheck {
  private static final String LABEL_FORM =
      "at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end";

  private MetadataCheck() {}

  static void check(Node.Mapping metadata, Findings findings) {
    if (!(metadata.get("name") instanceof Node.Scalar name)) {
      findings.error(
          metadata.place(),
          "metadata.name is required",
          null,
          new Remedy.Add(List.of("metadata", "name"), JdlReader.nameOf(metadata.place().file())));
    } else if (!Names.isJobName(name.text())) {
      findings.error(
          name.place(),
          "metadata.name must be " + Names.JOB_NAME_RULE,
          Names.toJobName(name.text(), MpiJob.LONGEST_NAME));
    }
    if (metadata.get("namespace") instanceof Node.Scalar namespace
        && !namespace.text().isEmpty()
        && !Names.isNamespace(namespace.text())) {
      findings.error(namespace.place(), quote(namespace.text()) + " cannot name a namespace");
    }
    entries(metadata, "labels")
        .forEach(
            (key, label) -> {
              checkKey(key, label.key(), findings);
              if (label.value() instanceof Node.Scalar value
                  && !value.isNull()
                  && !Names.isLabelValue(value.text())) {
                findings.error(value.place(), "a label's value must be " + LABEL_FORM);
              }
            });
    entries(metadata, "annotations")
        .forEach((key, note) -> checkKey(key.toLowerCase(Locale.ROOT), note.key(), findings));
  }

  private static Map<String, Node.Field> entries(Node.Mapping metadata, String name) {
    return metadata.get(name) instanceof Node.Mapping map ? map.fields() : Map.of();
  }

  private static void checkKey(String key, Place place, Findings findings) {
    if (!Names.isLabelKey(key)) {
      findings.error(
          place, quote(key) + " must be " + LABEL_FORM + ", after an optional \"example.org/\"");
    }
  }
}
