package dev.anole.crds;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpecBuilder;
import java.util.ArrayList;
import java.util.List;

/** The one pod template that a spec's {@code template} and its shorthand fields add up to. */
public final class WorkerTemplate {
  private static final String DEFAULT_CONTAINER_NAME = "worker";

  private WorkerTemplate() {}

  /**
   * A fresh copy that has metadata and a first container. That container is named, and its command
   * is the ranks' whole command line.
   */
  public static PodTemplateSpec of(MpiJobSpec spec) {
    PodTemplateSpec template = new PodTemplateSpecBuilder(spec.template()).build();
    if (template.getMetadata() == null) {
      template.setMetadata(new ObjectMeta());
    }
    if (template.getSpec() == null) {
      template.setSpec(new PodSpec());
    }
    if (template.getSpec().getContainers().isEmpty()) {
      template.getSpec().setContainers(new ArrayList<>(List.of(new Container())));
    }
    applyShorthand(spec, template.getSpec().getContainers().getFirst());
    return template;
  }

  private static void applyShorthand(MpiJobSpec spec, Container ranks) {
    if (ranks.getName() == null) {
      ranks.setName(DEFAULT_CONTAINER_NAME);
    }
    if (spec.image() != null) {
      ranks.setImage(spec.image());
    }
    if (spec.resources() != null) {
      ranks.setResources(spec.resources().edit().build());
    }
    if (spec.workingDir() != null) {
      ranks.setWorkingDir(spec.workingDir());
    }
    ranks.setCommand(command(spec, ranks));
    ranks.setArgs(new ArrayList<>());
    if (spec.env() != null) {
      // Of two variables with one name, Kubernetes takes the later.
      ranks.setEnv(concat(ranks.getEnv(), spec.env()));
    }
  }

  private static List<String> command(MpiJobSpec spec, Container ranks) {
    if (spec.command() != null) {
      return new ArrayList<>(spec.command());
    }
    // Arguments alone would be meant for the image's entry point, which is not known here.
    return ranks.getCommand().isEmpty()
        ? new ArrayList<>()
        : concat(ranks.getCommand(), ranks.getArgs());
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
