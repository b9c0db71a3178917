package dev.anole.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code -o json|yaml}. */
final class FormatOption {
  enum Format {
    JSON,
    YAML
  }

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      description = "Print json or yaml, for scripts.")
  private @Nullable Format format;

  /** Jobs as kubectl shows several. */
  static Map<String, Object> list(List<?> items) {
    return new TreeMap<>(Map.of("apiVersion", "v1", "kind", "List", "items", items));
  }

  /** Prints {@code data} if a format was asked for, and otherwise runs {@code forPeople}. */
  void print(PrintWriter out, Supplier<?> data, Runnable forPeople) throws JsonProcessingException {
    if (format == null) {
      forPeople.run();
    } else if (format == Format.YAML) {
      out.print(new KubernetesSerialization().asYaml(data.get()));
    } else {
      JsonNode tree = new KubernetesSerialization().convertValue(data.get(), JsonNode.class);
      out.println(tree.toPrettyString());
    }
    out.flush();
  }
}
