package dev.anole.crds.formats.jdl;

import static java.util.Objects.requireNonNullElse;

import dev.anole.crds.JobLabels;
import dev.anole.crds.JobPlans;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobSpec;
import dev.anole.crds.OutputSpec;
import dev.anole.crds.SandboxSpec;
import dev.anole.crds.Site;
import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.Names;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.ReadJob;
import dev.anole.crds.formats.ReadOptions;
import dev.anole.crds.formats.Records;
import dev.anole.crds.formats.classad.Ad;
import dev.anole.crds.formats.classad.Expr;
import dev.anole.crds.formats.classad.Values;
import dev.anole.crds.formats.jdl.Description.Given;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes an MPIJob of the description of one job. */
final class JobTranslator {
  private static final int MOST_OUTPUTS = 1000;

  private final Path folder;
  private final Findings findings;
  private final Matchmaker matchmaker;

  JobTranslator(Path folder, ReadOptions options, Findings findings) {
    this.folder = folder;
    this.findings = findings;
    matchmaker = new Matchmaker(options, findings);
  }

  /** {@code group} is the name that the jobs of one file share, if there may be several. */
  ReadJob translate(Member member, String name, @Nullable String group, List<String> after) {
    Description job = member.job();
    String type = member.jobType();
    Slots slots = Slots.of(job, type.equals("MPICH"), findings);
    Sandboxes sandboxes = new Sandboxes(job, folder, findings);
    JobScript script = new JobScript(job, slots, sandboxes, findings);
    Matchmaker.Outcome outcome =
        matchmaker.match(
            job, slots, slots.parallel() || script.usesLauncher() ? script.words() : List.of());
    Slots.Shape shape = slots.shape(outcome.nodes());
    checkRoom(job, slots, shape, outcome.nodes());
    if (sandboxes.outputs().size() > MOST_OUTPUTS) {
      throw new Stop(job.place(), "OutputSandbox may have at most " + MOST_OUTPUTS + " items");
    }

    Map<String, @Nullable Object> spec = new HashMap<>();
    spec.put("image", outcome.chosen().getFirst().image());
    spec.put("workers", shape.workers());
    spec.put("slotsPerWorker", shape.slots() == 1 ? null : shape.slots());
    spec.put("ranks", shape.ranks() == shape.workers() * shape.slots() ? null : shape.ranks());
    spec.put("script", script.text());
    spec.put("sandbox", sandboxes.inputs().isEmpty() ? null : new SandboxSpec(List.of(), null));
    spec.put("output", sandboxes.outputs().isEmpty() ? null : new OutputSpec(sandboxes.outputs()));
    spec.put("template", Affinities.template(name, slots, shape.ranks(), outcome));
    spec.put(
        "resources", slots.wholeNodes() && !outcome.nodes().isEmpty() ? wholeNode(shape) : null);
    spec.put("failureLimit", failureLimit(member));
    spec.put("stdin", type.equals("Interactive") ? true : null);
    spec.put("after", after.isEmpty() ? null : after);

    MpiJob translated = new MpiJob();
    translated.setMetadata(new ObjectMeta());
    translated.getMetadata().setName(name);
    translated.getMetadata().setLabels(labels(job, group));
    translated.setSpec(Records.of(MpiJobSpec.class, spec));
    try {
      JobPlans.of(translated);
    } catch (IllegalArgumentException e) {
      throw new Stop(job.place(), "as an MPIJob, " + e.getMessage());
    }
    return new ReadJob(translated, sandboxes.inputs(), job.place(), outcome.all());
  }

  private void checkRoom(Description job, Slots slots, Slots.Shape shape, List<Site.Node> nodes) {
    Place place = slots.hosts().or(slots::total).map(Given::place).orElse(job.place());
    long cores = nodes.stream().mapToLong(Glue::cores).sum();
    if (nodes.isEmpty()) {
      if (slots.wholeNodes()) {
        findings.note(
            place, "with WholeNodes, the number of slots is settled by the cluster's nodes");
      }
    } else if (slots.hosts().isPresent() && nodes.size() < shape.workers()) {
      throw new Stop(
          place,
          "the job asks for %d hosts, and only %d match".formatted(shape.workers(), nodes.size()));
    } else if (cores < shape.ranks()) {
      findings.note(
          place, "%d ranks will share the %d cores that match".formatted(shape.ranks(), cores));
    }
    slots
        .total()
        .filter(total -> total.value() > shape.ranks())
        .ifPresent(
            total ->
                findings.warning(
                    total.place(),
                    "with WholeNodes the job gets only "
                        + shape.ranks()
                        + " slots; raise HostNumber"));
    int used = Math.ceilDiv(shape.ranks(), shape.slots());
    if (used < shape.workers()) {
      findings.warning(
          place,
          "hosts are filled in turn, %d slots each, so only %d get ranks"
              .formatted(shape.slots(), used));
    }
  }

  /** All but one core, which the node's own pods have their requests on. */
  private static ResourceRequirements wholeNode(Slots.Shape shape) {
    ResourceRequirements resources = new ResourceRequirements();
    resources.setRequests(
        Map.of(
            "cpu", new Quantity(shape.slots() == 1 ? "500m" : String.valueOf(shape.slots() - 1))));
    return resources;
  }

  /**
   * A pod that fails before the program starts is replaced anyway, so shallow counts are only
   * checked.
   */
  private static @Nullable Integer failureLimit(Member member) {
    Description job = member.job();
    Description top = job.of(job.ad().root());
    job.integer("ShallowRetryCount", -1, Integer.MAX_VALUE);
    top.integer("DefaultNodeShallowRetryCount", -1, Integer.MAX_VALUE);
    return Stream.of(
            job.ad().get("RetryCount") == null
                ? Optional.<Given<Integer>>empty()
                : count(job, "RetryCount"),
            count(job.of(requireNonNullElse(job.ad().outer(), job.ad())), "NodeRetryCount"),
            count(top, "DefaultNodeRetryCount"),
            count(top, "RetryCount"))
        .flatMap(Optional::stream)
        .map(Given::value)
        .findFirst()
        .orElse(null);
  }

  private static Optional<Given<Integer>> count(Description ad, String attribute) {
    return ad.integer(attribute, 0, Integer.MAX_VALUE);
  }

  private Map<String, String> labels(Description job, @Nullable String group) {
    Map<String, String> labels = new LinkedHashMap<>();
    Deque<Ad> outermostFirst = new ArrayDeque<>();
    for (Ad ad = job.ad(); ad != null; ad = ad.outer()) {
      outermostFirst.push(ad);
    }
    for (Ad ad : outermostFirst) {
      job.of(ad).nested("UserTags").ifPresent(tags -> addTags(job.of(tags.value()), labels));
    }
    if (group != null) {
      labels.put(JobLabels.GROUP, group);
    }
    return labels;
  }

  private void addTags(Description tags, Map<String, String> labels) {
    for (Expr.Attribute tag : tags.ad().attributes()) {
      Object value = tags.evaluator().evaluate(tag.value(), tags.ad(), null);
      tags.evaluator().keep(value);
      String key = Names.toLabelValue(tag.name());
      if (!Values.isSimple(value) || key.isEmpty()) {
        throw new Stop(
            tag.place(),
            "a tag must have a name and a string, but this is " + Values.describe(value));
      }
      String label = Names.toLabelValue(value.toString());
      if (!key.equals(tag.name()) || !label.equals(value.toString())) {
        findings.warning(
            tag.place(), "as a Kubernetes label, this tag becomes " + key + "=" + label);
      }
      labels.put(key, label);
    }
  }
}
