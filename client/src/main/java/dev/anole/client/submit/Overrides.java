package dev.anole.client.submit;

import static java.util.Objects.requireNonNullElse;

import dev.anole.client.Problem;
import dev.anole.client.Specs;
import dev.anole.client.Variables;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobSpec;
import dev.anole.crds.OutputSpec;
import dev.anole.crds.WorkerTemplate;
import io.fabric8.kubernetes.api.model.EnvVar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Changes to a job for one run.
 *
 * @param fields these replace the spec's, by their names in a manifest
 * @param arguments these follow the job's own
 * @param outputs these are kept beside the job's own
 * @param environment these win over the job's own, and reach the ranks as they are
 */
public record Overrides(
    Map<String, Object> fields,
    List<String> arguments,
    List<String> outputs,
    Map<String, String> environment) {
  public static final Overrides NONE = new Overrides(Map.of(), List.of(), List.of(), Map.of());

  /** How many workers a job needs that names only its ranks. */
  public static int workersFor(@Nullable Integer ranks, @Nullable Integer slots) {
    return Math.max(
        1, Math.ceilDiv(requireNonNullElse(ranks, 1), Math.max(1, requireNonNullElse(slots, 1))));
  }

  @Nullable Integer number(String field) {
    return fields.get(field) instanceof Integer given ? given : null;
  }

  MpiJob applyTo(MpiJob job) {
    MpiJobSpec spec = job.getSpec();
    Map<String, Object> changed = new HashMap<>(fields);
    Integer workers = number("workers");
    if (workers != null && spec.maxWorkers() != null && spec.maxWorkers() < workers) {
      changed.put("maxWorkers", workers);
    }
    if (!arguments.isEmpty()) {
      changed.put("command", joined(command(job), arguments));
    }
    if (!outputs.isEmpty()) {
      List<String> own = spec.output() == null ? null : spec.output().files();
      changed.put("output", new OutputSpec(joined(own, outputs).stream().distinct().toList()));
    }
    if (!environment.isEmpty()) {
      // Of two variables with one name, Kubernetes takes the later.
      List<EnvVar> variables = new ArrayList<>();
      environment.forEach((name, value) -> variables.add(Variables.literal(name, value)));
      changed.put("env", joined(spec.env(), variables));
    }
    return changed.isEmpty() ? job : Specs.with(job, changed);
  }

  private static List<String> command(MpiJob job) {
    if (job.getSpec().script() != null) {
      throw Problem.badInput(
          "the job "
              + job.getMetadata().getName()
              + " is a script or JDL, so its arguments can only be given in its file");
    }
    return WorkerTemplate.of(job.getSpec()).getSpec().getContainers().getFirst().getCommand();
  }

  private static <T> List<T> joined(@Nullable List<T> own, List<T> more) {
    return Stream.concat(own == null ? Stream.empty() : own.stream(), more.stream()).toList();
  }
}
