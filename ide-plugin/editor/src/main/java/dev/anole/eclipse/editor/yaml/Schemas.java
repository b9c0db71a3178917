package dev.anole.eclipse.editor.yaml;

import dev.anole.crds.MpiJob;
import dev.anole.crds.formats.Nearest;
import dev.anole.crds.formats.manifest.Schema;
import dev.anole.eclipse.editor.text.Entry;
import dev.anole.eclipse.editor.text.Help;
import dev.anole.eclipse.editor.text.Node;
import dev.anole.eclipse.editor.text.Outline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the schema of a place in a manifest, and says what it means. */
final class Schemas {
  private Schemas() {}

  /** That of the entry's value; null if it is unknown, or in a document of another kind. */
  static @Nullable Schema of(Outline outline, Entry entry) {
    Schema owner = of(outline, entry.owner());
    if (owner == null || entry.isItem() != owner.type().equals("array")) {
      return null;
    }
    return owner.fields().getOrDefault(entry.name(), owner.element());
  }

  static @Nullable Schema of(Outline outline, Node node) {
    Entry parent = node.parent();
    if (parent == null || isItemOfList(outline, parent)) {
      return mayBeJob(outline, node) ? Schema.ofJob() : null;
    }
    return of(outline, parent);
  }

  /** Whether it is one of the objects that kubectl get prints. */
  private static boolean isItemOfList(Outline outline, Entry entry) {
    Entry items = entry.owner().parent();
    return entry.isItem()
        && items != null
        && items.name().equals("items")
        && items.owner().parent() == null
        && word(outline, items.owner().get("kind")).endsWith("List");
  }

  static boolean mayBeJob(Outline outline, Node document) {
    String kind = word(outline, document.get("kind"));
    String version = word(outline, document.get("apiVersion"));
    return version.startsWith(MpiJob.GROUP)
        || (!version.startsWith("kubeflow")
            && ("MPIJob".startsWith(kind) || Nearest.to(kind, List.of("MPIJob")) != null));
  }

  /** A simple value without its quotes; empty if there is none. */
  static String word(Outline outline, @Nullable Entry entry) {
    Node value = entry == null ? null : entry.value(Node.Shape.VALUE);
    return value == null ? "" : outline.textOf(value).replaceAll("^[\"']|[\"']$", "");
  }

  static Help help(String name, Schema schema, boolean required) {
    return new Help(name, type(schema) + (required ? ", required" : ""), schema.description());
  }

  private static String type(Schema schema) {
    Schema element = schema.element();
    if (element != null) {
      return (schema.type().equals("array") ? "list of " : "map of ") + type(element);
    } else if (!schema.allowed().isEmpty()) {
      return String.join(" | ", schema.allowed());
    } else if (schema.type().equals("integer") && schema.least() > Long.MIN_VALUE) {
      return schema.least()
          + (schema.most() < Integer.MAX_VALUE ? " to " + schema.most() : " or more");
    }
    return schema.type().equals(Schema.INT_OR_STRING) ? "number or string" : schema.type();
  }
}
