package dev.anole.eclipse.editor.jdl;

import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Source;
import dev.anole.crds.formats.classad.Ad;
import dev.anole.crds.formats.classad.Ads;
import dev.anole.crds.formats.classad.Expr;
import dev.anole.crds.formats.jdl.Glossary;
import dev.anole.eclipse.editor.text.Edit;
import dev.anole.eclipse.editor.text.Entry;
import dev.anole.eclipse.editor.text.FormField;
import dev.anole.eclipse.editor.text.FormField.Kind;
import dev.anole.eclipse.editor.text.JobForm;
import dev.anole.eclipse.editor.text.Lines;
import dev.anole.eclipse.editor.text.ListChange;
import dev.anole.eclipse.editor.text.Node;
import dev.anole.eclipse.editor.text.Outline;
import dev.anole.eclipse.editor.text.Refusal;
import dev.anole.eclipse.editor.text.Splices;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The form's view of one ad. Its values are the reader's, and the reader checks each change. */
final class JdlForm implements JobForm {
  static final List<FormField> FIELDS =
      List.of(
          field("Program", "&Job type", Kind.CHOICE, "JobType", "Normal"),
          field("Program", "E&xecutable", Kind.TEXT, "Executable", ""),
          field("Program", "Ar&guments", Kind.TEXT, "Arguments", ""),
          field("Program", "&Prologue", Kind.TEXT, "Prologue", ""),
          field("Program", "Epi&logue", Kind.TEXT, "Epilogue", ""),
          field("Program", "En&vironment", Kind.LINES, "Environment", ""),
          field("Size", "&CPU number", Kind.NUMBER, "CpuNumber", ""),
          field("Size", "S&MP granularity", Kind.NUMBER, "SMPGranularity", ""),
          field("Size", "Host num&ber", Kind.NUMBER, "HostNumber", ""),
          field("Size", "Whole no&des", Kind.FLAG, "WholeNodes", "false"),
          field("Failures", "Retr&y count", Kind.NUMBER, "RetryCount", ""),
          field("Files", "&Input sandbox", Kind.LINES, "InputSandbox", ""),
          field("Files", "&Output sandbox", Kind.LINES, "OutputSandbox", ""),
          field("Files", "&Standard output", Kind.TEXT, "StdOutput", "the job's log"),
          field("Files", "S&tandard error", Kind.TEXT, "StdError", "the job's log"),
          field("Placement", "Re&quirements", Kind.EXPRESSION, "Requirements", ""),
          field("Placement", "Ran&k", Kind.EXPRESSION, "Rank", ""));

  private final Outline outline;
  private final @Nullable Node ad;
  private final Map<String, Expr.Attribute> attributes;

  JdlForm(String text) {
    List<Expr.AdOf> ads = Ads.parse(Source.of(Path.of(""), text), new Findings(false));
    outline = JdlScanner.scan(text);
    if (ads.size() != 1 || outline.roots().size() > 1) {
      throw new Refusal("The form cannot follow how this job is written.");
    }
    ad = outline.roots().isEmpty() ? null : outline.roots().getFirst();
    attributes = ads.getFirst().attributes();
  }

  private static FormField field(
      String section, String label, Kind kind, String name, String hint) {
    Glossary.Term term = Glossary.find(Glossary.attributes(), name).orElseThrow();
    return new FormField(
        section,
        label,
        kind,
        List.of(name),
        hint,
        kind == Kind.FLAG ? List.of("true", "false") : term.values(),
        term.description());
  }

  @Override
  public @Nullable Entry entry(FormField field) {
    return ad == null ? null : ad.getInAnyCase(field.name());
  }

  @Override
  public Shown show(FormField field) {
    Optional<List<String>> values = values(field);
    if (values.isEmpty()) {
      return Shown.locked(written(field).replaceAll("\\s+", " "), "It is an expression");
    }
    String text = field.show(values.get());
    if (ad != null
        && ad.entries().stream()
                .filter(entry -> entry.name().equalsIgnoreCase(field.name()))
                .count()
            > 1) {
      return Shown.locked(text, "It is set more than once");
    }
    return field.kind() == Kind.EXPRESSION || values.get().stream().allMatch(field::canShow)
        ? Shown.editable(text)
        : Shown.locked(text, "It holds characters that this field cannot show");
  }

  private String written(FormField field) {
    Entry entry = entry(field);
    Node value = entry == null ? null : entry.value();
    return value == null ? "" : Lines.withLf(outline.textOf(value));
  }

  /** The items of a list, or a single value; empty if they are computed. */
  private Optional<List<String>> values(FormField field) {
    Expr.Attribute attribute = attributes.get(Ad.key(field.name()));
    if (attribute == null) {
      return Optional.of(List.of());
    } else if (field.kind() == Kind.EXPRESSION
        || (field.kind() == Kind.NUMBER && field.kind().takesBare(written(field)))) {
      return Optional.of(List.of(written(field)));
    }
    List<String> texts = new ArrayList<>();
    for (Expr item :
        field.kind() == Kind.LINES && attribute.value() instanceof Expr.ListOf list
            ? list.items()
            : List.of(attribute.value())) {
      Object value = item instanceof Expr.Literal literal ? literal.value() : null;
      if (!(value instanceof String || value instanceof Number || value instanceof Boolean)) {
        return Optional.empty();
      }
      texts.add(value.toString());
    }
    return Optional.of(texts);
  }

  @Override
  public String with(FormField field, String typed) {
    boolean expression = field.kind() == Kind.EXPRESSION;
    String value = expression ? typed.strip() : typed;
    List<String> wanted =
        field.kind() == Kind.LINES
            ? field.items(value)
            : value.isEmpty() ? List.of() : List.of(value);
    if (wanted.equals(values(field).orElseThrow())) {
      return outline.text();
    }
    String changed = write(field, wanted);
    try {
      JdlForm after = new JdlForm(changed);
      if (after.values(field).equals(Optional.of(wanted))
          && after.others(field).equals(others(field))) {
        return changed;
      }
    } catch (Findings.Stop | Refusal broken) {
      // Refused below.
    }
    throw expression
        ? new Refusal(
            "This is not a whole expression yet. Until then the file keeps the earlier one.")
        : Refusal.unsafe();
  }

  private Map<String, String> others(FormField field) {
    Map<String, String> others = new HashMap<>();
    attributes.forEach(
        (key, attribute) -> others.put(key, attribute.value().span().source().get()));
    others.remove(Ad.key(field.name()));
    return others;
  }

  private String write(FormField field, List<String> wanted) {
    Entry entry = entry(field);
    if (wanted.isEmpty()) {
      return entry == null ? outline.text() : Splices.remove(outline, entry);
    } else if (field.kind() != Kind.LINES) {
      String value = wanted.getFirst();
      boolean bare = field.kind() == Kind.EXPRESSION || field.kind().takesBare(value);
      return JdlWriter.put(outline, ad, field.name(), bare ? value : JdlWriter.quote(value));
    }
    List<String> before = values(field).orElseThrow();
    Node list = entry == null ? null : entry.value(Node.Shape.LIST);
    if (list == null) {
      boolean single = entry != null && wanted.size() == 1;
      return JdlWriter.put(
          outline,
          ad,
          field.name(),
          single ? JdlWriter.quote(wanted.getFirst()) : JdlWriter.list(wanted));
    } else if (list.entries().size() != before.size()) {
      throw Refusal.unsafe();
    }
    return ListChange.apply(outline.text(), before, wanted, new ItemSteps(field.name()));
  }

  private record ItemSteps(String attribute) implements ListChange.Steps {
    @Override
    public String insert(String text, int index, List<String> items) {
      Outline now = JdlScanner.scan(text);
      return JdlWriter.insertItems(now, list(now), index, items);
    }

    @Override
    public String replace(String text, int index, String item) {
      Entry entry = list(JdlScanner.scan(text)).entries().get(index);
      return new Edit(entry.start(), entry.end(), JdlWriter.quote(item)).applyTo(text);
    }

    @Override
    public String remove(String text, int index) {
      Outline now = JdlScanner.scan(text);
      return Splices.remove(now, list(now).entries().get(index));
    }

    private Node list(Outline now) {
      Entry entry = now.roots().getFirst().getInAnyCase(attribute);
      Node list = entry == null ? null : entry.value(Node.Shape.LIST);
      if (list == null) {
        throw Refusal.unsafe();
      }
      return list;
    }
  }
}
