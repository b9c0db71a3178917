package dev.anole.crds.formats.manifest;

import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.Remedy;
import dev.anole.crds.formats.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingEndEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceEndEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Builds the documents of a YAML or JSON file from the parser's events, within fixed limits. */
final class YamlDocuments {
  static final int DEEPEST = 50;

  /** In characters and values, with every alias written out. */
  private static final int LARGEST_EXPANSION = 4 * Source.MOST_BYTES;

  private static final int WEIGHT_OF_A_VALUE = 8;

  private static final Pattern NO_BREAK_SPACE = Pattern.compile("(?m)(^ *+-?|:)\\xA0");
  private static final Pattern FOREIGN_COMMENT = Pattern.compile("(?m)^[ \t]*+//");

  private record Anchored(Node node, int weight) {}

  private final Path file;
  private final IntUnaryOperator addedToLine;
  private final Iterator<Event> events;
  private final Findings findings;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private int weight;

  private YamlDocuments(Path file, String text, IntUnaryOperator addedToLine, Findings findings) {
    this.file = file;
    this.addedToLine = addedToLine;
    this.findings = findings;
    events = events(text);
  }

  /**
   * Those that are not empty.
   *
   * @throws Stop if the file is not well-formed
   */
  static List<Node> of(Source source, Findings findings) {
    YamlDocuments reader = new YamlDocuments(source.file(), source.text(), line -> 0, findings);
    if (source.text().contains("\t") && meaning(source.text()).isEmpty()) {
      Tabs tabs = Tabs.of(source, YamlDocuments::meaning, findings);
      reader = new YamlDocuments(source.file(), tabs.text(), tabs::addedTo, findings);
    }
    try {
      return reader.documents();
    } catch (MarkedYamlEngineException e) {
      throw reader.explain(e, source);
    } catch (ReaderException e) {
      throw new Stop(
          placeOf(source, source.text().indexOf(e.getCodePoint())),
          "YAML does not allow the character U+%04X".formatted(e.getCodePoint()));
    } catch (YamlEngineException | IllegalArgumentException e) {
      throw new Stop(Place.wholeOf(source.file()), "this is not valid YAML: " + e.getMessage());
    }
  }

  /** The parser's events as text, or empty if it fails. */
  private static Optional<String> meaning(String text) {
    StringBuilder meaning = new StringBuilder();
    try {
      int depth = 0;
      // The parser gets slow in deep nesting, which the real reading refuses anyway.
      for (Iterator<Event> events = events(text); depth <= 2 * DEEPEST && events.hasNext(); ) {
        Event event = events.next();
        depth +=
            event instanceof CollectionStartEvent
                ? 1
                : event instanceof CollectionEndEvent ? -1 : 0;
        meaning.append(event).append('\n');
      }
      return Optional.of(meaning.toString());
    } catch (YamlEngineException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  private static Iterator<Event> events(String text) {
    // With a smaller buffer the parser copies a long value again and again.
    LoadSettings settings = LoadSettings.builder().setBufferSize(text.length() + 1).build();
    return new Parse(settings).parseString(text).iterator();
  }

  private static Place placeOf(Source source, int index) {
    String before = source.text().substring(0, Math.max(index, 0));
    int line = (int) before.chars().filter(letter -> letter == '\n').count() + 1;
    return new Place(
        source.file(),
        line,
        before.codePointCount(before.lastIndexOf('\n') + 1, before.length()) + 1,
        1);
  }

  private Stop explain(MarkedYamlEngineException e, Source source) {
    Place place = e.getProblemMark().map(mark -> place(mark, 1)).orElse(Place.wholeOf(file));
    String problem = e.getProblem().replaceFirst("[.] [(]Do not use .*", "");
    Matcher lookalike = NO_BREAK_SPACE.matcher(source.text());
    Matcher comment = FOREIGN_COMMENT.matcher(source.text());
    if (lookalike.find() && placeOf(source, lookalike.end() - 1).line() <= place.line()) {
      return new Stop(
          placeOf(source, lookalike.end() - 1),
          "this is a no-break space (U+00A0); YAML needs a plain one",
          null,
          new Remedy.Replace(" "));
    } else if (source.text().startsWith("{") && comment.find()) {
      return new Stop(
          placeOf(source, comment.end() - 2), "JSON has no comments with //; one with # is read");
    } else if (problem.startsWith("mapping values are not allowed")) {
      problem = "a colon is not expected here; check the indentation, or put the value in quotes";
    } else if (problem.startsWith("expected <block end>")) {
      problem = "this does not line up with the lines before it; check the indentation";
    } else if ("while scanning an alias".equals(e.getContext())) {
      problem = "a value that starts with * must be in quotes";
    } else if (e.getContextMark().isPresent() && !e.getContext().isEmpty()) {
      problem += ", " + e.getContext() + " from line " + (e.getContextMark().get().getLine() + 1);
    }
    return new Stop(place, "this is not valid YAML: " + problem);
  }

  private List<Node> documents() {
    List<Node> documents = new ArrayList<>();
    while (events.hasNext()) {
      if (events.next() instanceof DocumentStartEvent) {
        anchors.clear();
        documents.add(node(events.next(), 0));
      }
    }
    documents.removeIf(Node::isNull);
    return documents;
  }

  private Node node(Event event, int depth) {
    Place place = place(event);
    if (depth > DEEPEST) {
      throw new Stop(place, "this is nested more than " + DEEPEST + " levels deep");
    }
    if (event instanceof AliasEvent alias) {
      String name = alias.getAlias().getValue();
      Anchored anchored = anchors.get(name);
      if (anchored == null) {
        throw new Stop(
            place,
            "no anchor &"
                + name
                + " ends before this alias; if it is a wildcard, put it in quotes");
      }
      weigh(anchored.weight(), place);
      return anchored.node();
    }
    int before = weight;
    weigh(WEIGHT_OF_A_VALUE, place);
    Node node =
        switch (event) {
          case ScalarEvent scalar -> scalar(scalar, place);
          case SequenceStartEvent start -> sequence(place, depth);
          default -> mapping(place, depth);
        };
    Anchored whole = new Anchored(node, weight - before);
    ((NodeEvent) event).getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), whole));
    return node;
  }

  private void weigh(int more, Place place) {
    weight += more;
    if (weight > LARGEST_EXPANSION) {
      throw new Stop(place, "with its aliases written out, the file would be larger than 6 MiB");
    }
  }

  private Node scalar(ScalarEvent event, Place place) {
    String text = event.getValue();
    weigh(text.length(), place);
    Source.requireDecoded(text, place);
    String tag = event.getTag().orElse("");
    if (tag.endsWith(":binary")) {
      throw new Stop(place, "!!binary is not supported; give the Base64 text alone");
    }
    boolean typed = tag.isEmpty() ? event.isPlain() : tag.matches(".*:(int|float|bool|null)");
    return new Node.Scalar(typed ? PlainScalars.resolve(text) : text, text, place);
  }

  private Node sequence(Place place, int depth) {
    List<Node> items = new ArrayList<>();
    for (Event next = events.next(); !(next instanceof SequenceEndEvent); next = events.next()) {
      items.add(node(next, depth + 1));
    }
    return new Node.Sequence(items, place);
  }

  private Node mapping(Place place, int depth) {
    Map<String, Node.Field> fields = new LinkedHashMap<>();
    Map<String, Node.Field> merged = new LinkedHashMap<>();
    for (Event next = events.next(); !(next instanceof MappingEndEvent); next = events.next()) {
      if (!(node(next, depth + 1) instanceof Node.Scalar key)) {
        throw new Stop(
            place(next), "a field's name must be a word; is {{ }} left from a template?");
      }
      Node value = node(events.next(), depth + 1);
      if (key.text().equals("<<")) {
        merge(value, merged);
        continue;
      }
      Node.Field earlier = fields.put(key.text(), new Node.Field(key.place(), value));
      if (earlier != null) {
        findings.error(
            key.place(),
            "duplicate field %s; it is also on line %d"
                .formatted(Findings.quote(key.text()), earlier.key().line()),
            null,
            new Remedy.Remove());
      }
    }
    merged.forEach(fields::putIfAbsent);
    return new Node.Mapping(fields, place);
  }

  private static void merge(Node value, Map<String, Node.Field> into) {
    for (Node each : value instanceof Node.Sequence list ? list.items() : List.of(value)) {
      if (!(each instanceof Node.Mapping mapping)) {
        throw new Stop(each.place(), "<< takes a mapping, or a list of mappings");
      }
      mapping.fields().forEach(into::putIfAbsent);
    }
  }

  private Place place(Event event) {
    Mark start = event.getStartMark().orElseThrow();
    Mark end = event.getEndMark().orElseThrow();
    return place(start, end.getLine() == start.getLine() ? end.getColumn() - start.getColumn() : 1);
  }

  private Place place(Mark mark, int length) {
    int column = Math.max(0, mark.getColumn() - addedToLine.applyAsInt(mark.getLine()));
    return new Place(file, mark.getLine() + 1, column + 1, Math.max(1, length));
  }
}
