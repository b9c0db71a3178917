package dev.anole.client.submit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.anole.client.Specs;
import dev.anole.client.files.PackedJob;
import dev.anole.client.job.JobState;
import dev.anole.crds.JobLabels;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobSpec;
import dev.anole.crds.formats.Names;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives the jobs of a file new names, and keeps right whatever refers to them. */
final class Renaming {
  private final Map<String, String> jobs = new HashMap<>();
  private final Map<String, String> groups = new HashMap<>();
  private final KubernetesSerialization json = new KubernetesSerialization();

  private Renaming() {}

  /**
   * The jobs "heat" and "sweep-1", of the group "sweep", become "heat-x7k2p" and "sweep-x7k2p-1".
   */
  static List<PackedJob> of(List<PackedJob> packed) {
    Renaming renaming = new Renaming();
    String ending = NewNames.ending();
    Set<String> given = new HashSet<>();
    for (PackedJob job : packed) {
      // A job that is alone in its file joins its group anew.
      String group = packed.size() == 1 ? job.name() : new JobState(job.job()).groupOrName();
      if (packed.size() > 1) {
        renaming.groups.put(group, fitted(NewNames.withoutEnding(group), ending, ""));
      }
      String stem = job.name().startsWith(group + "-") ? group : job.name();
      String rest = job.name().substring(stem.length());
      String name = fitted(NewNames.withoutEnding(stem), ending, rest);
      while (!given.add(name)) {
        name = fitted(job.name(), NewNames.ending(), "");
      }
      renaming.jobs.put(job.name(), name);
    }
    return packed.stream().map(job -> job.with(renaming.apply(job.job()))).toList();
  }

  private static String fitted(String stem, String ending, String rest) {
    int room = MpiJob.LONGEST_NAME - ending.length();
    return room > rest.length()
        ? Names.toJobName(stem, room - rest.length()) + ending + rest
        : Names.toJobName(stem + rest, room) + ending;
  }

  private MpiJob apply(MpiJob job) {
    MpiJobSpec spec = job.getSpec();
    Map<String, Object> fields = new HashMap<>();
    if (spec.after() != null) {
      fields.put(
          "after", spec.after().stream().map(name -> jobs.getOrDefault(name, name)).toList());
    }
    if (spec.template() != null) {
      fields.put("template", relabelled(json.convertValue(spec.template(), JsonNode.class)));
    }
    if (spec.launcher() != null) {
      fields.put("launcher", relabelled(json.convertValue(spec.launcher(), JsonNode.class)));
    }
    MpiJob renamed = Specs.with(job, fields);
    renamed.getMetadata().setName(jobs.get(job.getMetadata().getName()));
    renamed
        .getMetadata()
        .getLabels()
        .computeIfPresent(JobLabels.GROUP, (key, group) -> groups.getOrDefault(group, group));
    return renamed;
  }

  /** Affinities and spread constraints pick a job's pods by its name. */
  private JsonNode relabelled(JsonNode node) {
    if (node instanceof ObjectNode object) {
      String selected = jobs.get(object.path(JobLabels.JOB).asText());
      if (selected != null) {
        object.put(JobLabels.JOB, selected);
      }
      if (object.path("key").asText().equals(JobLabels.JOB)
          && object.path("values") instanceof ArrayNode values) {
        for (int i = 0; i < values.size(); i++) {
          values.set(i, jobs.getOrDefault(values.get(i).asText(), values.get(i).asText()));
        }
      }
    }
    node.forEach(this::relabelled);
    return node;
  }
}
