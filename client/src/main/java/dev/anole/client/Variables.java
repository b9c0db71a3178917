package dev.anole.client;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.EnvVar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A container's variables, in whose values Kubernetes reads "$(NAME)" and "$$". */
public final class Variables {
  private static final Pattern SPECIAL = Pattern.compile("\\$\\$|\\$\\(([^)]*)\\)");

  private Variables() {}

  /** One whose value reaches the ranks as it is. */
  public static EnvVar literal(String name, String value) {
    return new EnvVar(name, value.replace("$", "$$"), null);
  }

  /** What a container would get, for a job that runs without Kubernetes. */
  public static Map<String, String> resolve(List<EnvVar> variables) {
    Map<String, String> values = new LinkedHashMap<>();
    for (EnvVar variable : variables) {
      if (variable.getValueFrom() != null) {
        throw Problem.badInput(
            "a local run cannot give "
                + variable.getName()
                + " its value, which comes from the cluster");
      }
      String value =
          SPECIAL
              .matcher(requireNonNullElse(variable.getValue(), ""))
              .replaceAll(
                  found ->
                      Matcher.quoteReplacement(
                          found.group(1) == null
                              ? "$"
                              : values.getOrDefault(found.group(1), found.group())));
      values.put(variable.getName(), value);
    }
    return values;
  }
}
