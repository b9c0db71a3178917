package dev.anole.eclipse.editor.yaml;

import static java.util.Objects.requireNonNull;

import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.manifest.ManifestText;
import dev.anole.crds.formats.manifest.ManifestText.Scalar;
import dev.anole.crds.formats.manifest.Schema;
import dev.anole.eclipse.editor.text.Entry;
import dev.anole.eclipse.editor.text.FormField;
import dev.anole.eclipse.editor.text.FormField.Kind;
import dev.anole.eclipse.editor.text.JobForm;
import dev.anole.eclipse.editor.text.ListChange;
import dev.anole.eclipse.editor.text.Node;
import dev.anole.eclipse.editor.text.Outline;
import dev.anole.eclipse.editor.text.Refusal;
import dev.anole.eclipse.editor.text.Splices;
import dev.anole.eclipse.editor.text.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The form's view of one manifest. Its values are the reader's, and the reader checks each change.
 */
final class YamlForm implements JobForm {
  private static final List<String> SANDBOX = List.of("spec", "sandbox", "files");

  static final List<FormField> FIELDS =
      List.of(
          field("Program", "&Name", Kind.TEXT, "metadata.name", ""),
          field("Program", "&Image", Kind.TEXT, "spec.image", ""),
          field("Program", "&Command", Kind.WORDS, "spec.command", "program and arguments"),
          field("Size", "W&orkers", Kind.NUMBER, "spec.workers", ""),
          field("Size", "S&lots per worker", Kind.NUMBER, "spec.slotsPerWorker", "1"),
          field("Size", "&Maximum workers", Kind.NUMBER, "spec.maxWorkers", "as many as workers"),
          field("Size", "&Spares", Kind.NUMBER, "spec.spares", "0"),
          field("Failures", "Reco&very", Kind.CHOICE, "spec.recovery", "Restart"),
          field("Failures", "Failure limi&t", Kind.NUMBER, "spec.failureLimit", "10"),
          field("Failures", "&Deadline", Kind.TEXT, "spec.deadline", "none, or such as 2h"),
          field("Files", "Sandbo&x files", Kind.LINES, "spec.sandbox.files", ""),
          field("Files", "O&utput files", Kind.LINES, "spec.output.files", ""),
          field("Scripts", "Pre hoo&k", Kind.SCRIPT, "spec.hooks.pre", ""),
          field("Scripts", "&Job script", Kind.SCRIPT, "spec.script", ""),
          field("Scripts", "&Post hook", Kind.SCRIPT, "spec.hooks.post", ""));

  private final Outline outline;
  private final Node root;
  private final Map<?, ?> data;

  YamlForm(String text) {
    List<Object> documents = ManifestText.documents(text);
    outline = YamlScanner.scan(text);
    if (documents.size() != 1
        || !(documents.getFirst() instanceof Map<?, ?> fields)
        || outline.roots().size() != 1) {
      throw new Refusal("The form cannot follow how this manifest is written.");
    } else if (YamlFixes.isIndentedWithTabs(outline)) {
      throw new Refusal(
          "The manifest is indented with tabs. Quick Fix on the Source page converts them to spaces.");
    }
    root = outline.roots().getFirst();
    data = fields;
  }

  private static FormField field(
      String section, String label, Kind kind, String dotted, String hint) {
    List<String> path = List.of(dotted.split("[.]", -1));
    Schema schema = Schema.ofJob();
    for (String name : path) {
      schema = requireNonNull(schema.fields().get(name));
    }
    String description =
        path.equals(SANDBOX)
            ? "Files, folders and wildcards beside the manifest, which every worker gets. Files whose content is in the manifest are not listed, and stay."
            : schema.description();
    return new FormField(section, label, kind, path, hint, schema.choices(), description);
  }

  @Override
  public @Nullable Entry entry(FormField field) {
    return root.find(field.path());
  }

  @Override
  public Shown show(FormField field) {
    Optional<List<String>> values = values(field);
    if (values.isEmpty()) {
      return Shown.locked("", "It is not written in the form that this field has");
    }
    String text = field.show(values.get());
    if (isShared(field.path())) {
      return Shown.locked(text, "It uses a YAML anchor, alias or tag");
    }
    return values.get().stream().allMatch(field::canShow)
        ? Shown.editable(text)
        : Shown.locked(text, "It holds characters that this field cannot show");
  }

  /** The items of a list, or a single value; empty if the manifest has something else there. */
  private Optional<List<String>> values(FormField field) {
    Object value = data;
    for (String name : field.path()) {
      if (!(value instanceof Map<?, ?> fields)) {
        return Optional.empty();
      }
      value = fields.get(name);
      if (value == null) {
        return Optional.of(List.of());
      }
    }
    if (isList(field) != value instanceof List) {
      return Optional.empty();
    }
    List<String> texts = new ArrayList<>();
    for (Object item : value instanceof List<?> items ? items : List.of(value)) {
      boolean file = field.path().equals(SANDBOX);
      if (file && hasContent(item)) {
        continue;
      }
      Object word = !file ? item : item instanceof Map<?, ?> fields ? fields.get("path") : null;
      if (!(word instanceof Scalar scalar)) {
        return Optional.empty();
      }
      texts.add(scalar.text());
    }
    return Optional.of(texts);
  }

  private static boolean isList(FormField field) {
    return field.kind() == Kind.WORDS || field.kind() == Kind.LINES;
  }

  private static boolean hasContent(Object file) {
    return file instanceof Map<?, ?> fields
        && (fields.containsKey("text") || fields.containsKey("base64"));
  }

  /** Whether a change there could show elsewhere, or the value comes from elsewhere. */
  private boolean isShared(List<String> path) {
    Node mapping = root;
    for (int i = 0; mapping != null && i < path.size(); i++) {
      Entry entry = mapping.get(path.get(i));
      if (entry == null) {
        return mapping.get("<<") != null;
      }
      mapping = i < path.size() - 1 ? entry.value(Node.Shape.MAPPING) : null;
      if (outline
          .tokensIn(entry.valueFrom(), mapping == null ? entry.end() : mapping.start())
          .stream()
          .anyMatch(token -> token.kind() == Token.Kind.ANCHOR)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public String with(FormField field, String typed) {
    List<String> wanted =
        isList(field) ? field.items(typed) : typed.isEmpty() ? List.of() : List.of(typed);
    if (wanted.equals(values(field).orElseThrow())) {
      return outline.text();
    }
    for (boolean wary : List.of(false, true)) {
      String changed = write(field, wanted, wary);
      if (differsOnlyIn(field, wanted, changed)) {
        return changed;
      }
    }
    throw Refusal.unsafe();
  }

  private String write(FormField field, List<String> wanted, boolean wary) {
    YamlWriter writer = new YamlWriter(outline, root, wary);
    Entry entry = entry(field);
    Node list = entry == null ? null : entry.value(Node.Shape.LIST);
    if (wanted.isEmpty() && inlineFiles(field).isEmpty()) {
      return entry == null ? outline.text() : writer.remove(entry);
    } else if (!isList(field)) {
      String value = wanted.getFirst();
      return writer.put(
          root, field.path(), field.kind().takesBare(value) ? new YamlWriter.Bare(value) : value);
    } else if (list == null) {
      return writer.put(root, field.path(), items(field, wanted));
    } else if (list.entries().size() != listed(field).size()) {
      throw Refusal.unsafe();
    }
    return ListChange.apply(
        outline.text(), values(field).orElseThrow(), wanted, new ItemSteps(field, wary));
  }

  private List<?> items(FormField field, List<String> texts) {
    return field.path().equals(SANDBOX) ? texts.stream().map(this::file).toList() : texts;
  }

  /** A file that is only moved within the list stays executable. */
  private Map<String, Object> file(String path) {
    Map<String, Object> file = new LinkedHashMap<>(Map.of("path", path));
    for (Object earlier : listed(SANDBOX)) {
      if (earlier instanceof Map<?, ?> fields
          && fields.get("path") instanceof Scalar name
          && name.text().equals(path)
          && fields.get("executable") instanceof Scalar flag) {
        file.put("executable", new YamlWriter.Bare(flag.value().equals(true) ? "true" : "false"));
      }
    }
    return file;
  }

  private List<?> listed(FormField field) {
    return listed(field.path());
  }

  private List<?> listed(List<String> path) {
    Object value = data;
    for (String name : path) {
      value = value instanceof Map<?, ?> fields ? fields.get(name) : null;
    }
    return value instanceof List<?> items ? items : List.of();
  }

  private List<?> inlineFiles(FormField field) {
    return listed(field).stream().filter(YamlForm::hasContent).toList();
  }

  private boolean differsOnlyIn(FormField field, List<String> wanted, String changed) {
    try {
      YamlForm after = new YamlForm(changed);
      return after.values(field).equals(Optional.of(wanted))
          && after.inlineFiles(field).equals(inlineFiles(field))
          && without(after.data, field.path()).equals(without(data, field.path()));
    } catch (Findings.Stop | Refusal broken) {
      return false;
    }
  }

  private static Map<?, ?> without(Map<?, ?> fields, List<String> path) {
    Map<Object, Object> rest = new HashMap<>(fields);
    if (rest.remove(path.getFirst()) instanceof Map<?, ?> inner && path.size() > 1) {
      Map<?, ?> kept = without(inner, path.subList(1, path.size()));
      if (!kept.isEmpty()) {
        rest.put(path.getFirst(), kept);
      }
    }
    return rest;
  }

  /** Changes the items that the form lists, and passes over those that it does not. */
  private final class ItemSteps implements ListChange.Steps {
    private final FormField field;
    private final boolean wary;
    private final List<Integer> positions;

    ItemSteps(FormField field, boolean wary) {
      this.field = field;
      this.wary = wary;
      List<?> all = listed(field);
      positions =
          IntStream.range(0, all.size()).filter(i -> !hasContent(all.get(i))).boxed().toList();
    }

    @Override
    public String insert(String text, int index, List<String> texts) {
      Outline now = YamlScanner.scan(text);
      int position = index > 0 ? positions.get(index - 1) + 1 : 0;
      return writer(now).insertItems(list(now), position, items(field, texts));
    }

    @Override
    public String replace(String text, int index, String item) {
      Outline now = YamlScanner.scan(text);
      Entry entry = list(now).entries().get(positions.get(index));
      Node file = entry.value(Node.Shape.MAPPING);
      return file == null
          ? writer(now).replace(entry, item)
          : writer(now).put(file, List.of("path"), item);
    }

    @Override
    public String remove(String text, int index) {
      Outline now = YamlScanner.scan(text);
      return Splices.remove(now, list(now).entries().get(positions.get(index)));
    }

    private YamlWriter writer(Outline now) {
      return new YamlWriter(now, now.roots().getFirst(), wary);
    }

    private Node list(Outline now) {
      Entry entry = now.roots().getFirst().find(field.path());
      Node list = entry == null ? null : entry.value(Node.Shape.LIST);
      if (list == null) {
        throw Refusal.unsafe();
      }
      return list;
    }
  }
}
