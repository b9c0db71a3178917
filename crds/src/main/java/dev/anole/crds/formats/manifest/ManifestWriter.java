package dev.anole.crds.formats.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.anole.crds.MpiJob;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.List;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** Writes jobs as YAML that a person can go on editing: scripts as blocks, and few quotes. */
public final class ManifestWriter {
  private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[A-Za-z/][-\\w./:]*");

  private ManifestWriter() {}

  /** One document for each. */
  public static String write(List<MpiJob> jobs) {
    KubernetesSerialization json = new KubernetesSerialization();
    DumpSettings settings = DumpSettings.builder().setSplitLines(false).build();
    List<Node> documents =
        jobs.stream().map(job -> node(json.convertValue(job, JsonNode.class))).toList();
    return new Present(settings)
        .emitToString(new Serialize(settings).serializeAll(documents).iterator());
  }

  private static Node node(JsonNode value) {
    if (value.isObject()) {
      List<NodeTuple> fields =
          value
              .propertyStream()
              .filter(field -> !field.getValue().isNull())
              .map(field -> new NodeTuple(text(field.getKey()), node(field.getValue())))
              .toList();
      return new MappingNode(Tag.MAP, fields, FlowStyle.BLOCK);
    } else if (value.isArray()) {
      return new SequenceNode(
          Tag.SEQ, value.valueStream().map(ManifestWriter::node).toList(), FlowStyle.BLOCK);
    }
    return value.isTextual()
        ? text(value.asText())
        : new ScalarNode(value.isBoolean() ? Tag.BOOL : Tag.INT, value.asText(), ScalarStyle.PLAIN);
  }

  /** The library knows YAML 1.2, and would leave a "no" bare that kubectl then reads as false. */
  private static Node text(String text) {
    ScalarStyle style = ScalarStyle.DOUBLE_QUOTED;
    if (text.contains("\n") && text.chars().noneMatch(ManifestWriter::breaksLinesForKubectl)) {
      style = ScalarStyle.LITERAL;
    } else if (NEEDS_NO_QUOTES.matcher(text).matches() && text.equals(PlainScalars.resolve(text))) {
      style = ScalarStyle.PLAIN;
    }
    return new ScalarNode(Tag.STR, text, style);
  }

  private static boolean breaksLinesForKubectl(int letter) {
    return letter == '\r' || letter == 0x85 || letter == 0x2028 || letter == 0x2029;
  }
}
