package dev.anole.crds.formats.jdl;

import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.JobFiles;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.ReadOptions;
import dev.anole.crds.formats.Source;
import dev.anole.crds.formats.classad.Ad;
import dev.anole.crds.formats.classad.Ads;
import dev.anole.crds.formats.classad.Effort;
import dev.anole.crds.formats.classad.Evaluator;
import dev.anole.crds.formats.classad.Expr;
import dev.anole.crds.formats.jdl.Description.Given;
import dev.anole.crds.formats.jdl.Vocabulary.Role;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the jobs that a JDL file describes: itself, one for each parameter, or its nodes. */
final class Members {
  static final List<String> TYPES = List.of("Job", "Collection", "DAG");
  private static final int MOST_CHARACTERS = 8 << 20;

  private final Path folder;
  private final ReadOptions options;
  private final Effort effort;
  private final Findings findings;
  private final Set<String> referenced = new HashSet<>();
  private final Map<Path, List<Expr.AdOf>> parsed = new HashMap<>();

  /** Many nodes may share one file. */
  private final Set<Expr> checked = Collections.newSetFromMap(new IdentityHashMap<>());

  private int characters;

  Members(Path folder, ReadOptions options, Effort effort, Findings findings) {
    this.folder = folder;
    this.options = options;
    this.effort = effort;
    this.findings = findings;
  }

  /** Each after those that it waits for. */
  List<Member> of(Source source) {
    List<Expr.AdOf> ads = parse(source);
    if (ads.size() > 1) {
      return listed(ads.stream().map(ad -> new Ad(ad, null)).toList(), ads.getLast().place());
    }
    Description top = describe(new Ad(ads.getFirst(), null), null);
    if (top.choice("Type", TYPES).equals("Job") && (top.has("Type") || !top.has("Nodes"))) {
      return single(top);
    }
    Vocabulary.check(top.ad(), Role.GROUP, referenced, findings);
    Given<Object> nodes =
        top.value("Nodes")
            .orElseThrow(() -> new Stop(top.place(), "a collection or DAG needs Nodes"));
    if (nodes.value() instanceof Ad named) {
      return named(top, named);
    } else if (top.has("Dependencies") || top.choice("Type", TYPES).equals("DAG")) {
      throw new Stop(
          nodes.place(), "the Nodes of a DAG are an ad, such as [ first = [ File = \"a.jdl\" ] ]");
    }
    return listed(
        top.items("Nodes").stream()
            .map(
                item ->
                    Description.cast(item, Ad.class, "each item of Nodes", "an ad in [ ]").value())
            .toList(),
        nodes.place());
  }

  private List<Expr.AdOf> parse(Source source) {
    characters += source.text().length();
    if (characters > MOST_CHARACTERS) {
      throw new Stop(
          Place.wholeOf(source.file()), "the files of all nodes may have at most 8 MiB together");
    }
    List<Expr.AdOf> ads = Ads.parse(source, findings);
    for (Expr.AdOf ad : ads) {
      if (ad.attributes().isEmpty()) {
        throw new Stop(ad.place(), "this describes no job; it needs at least Executable = \"...\"");
      }
      referenced.addAll(Vocabulary.checkReferences(ad, options.assumed().keySet(), findings));
    }
    return ads;
  }

  private Description describe(Ad ad, @Nullable String parameter) {
    return new Description(ad, new Evaluator(effort, parameter));
  }

  private List<Member> single(Description job) {
    Vocabulary.check(job.ad(), Role.JOB, referenced, findings);
    if (!Member.jobType(job).equals("Parametric")) {
      job.setting("Parameters")
          .ifPresent(
              unused ->
                  findings.warning(
                      unused.attribute().place(), "Parameters needs JobType = \"Parametric\""));
      return List.of(new Member("", job, List.of()));
    }
    return Parameters.of(job).stream()
        .map(
            value ->
                new Member(value.isEmpty() ? "empty" : value, describe(job.ad(), value), List.of()))
        .toList();
  }

  private List<Member> listed(List<Ad> nodes, Place place) {
    checkCount(nodes.size(), place);
    List<Member> members = new ArrayList<>();
    for (int i = 0; i < nodes.size(); i++) {
      Description node = describe(nodes.get(i), null);
      String label = node.text("NodeName").map(Given::value).orElse("node" + i);
      job(node).ifPresent(job -> members.add(new Member(label, job, List.of())));
    }
    return members;
  }

  private List<Member> named(Description top, Ad nodes) {
    Description holder = top.of(nodes);
    List<String> names =
        nodes.attributes().stream()
            .map(Expr.Attribute::name)
            .filter(name -> !name.equalsIgnoreCase("Dependencies"))
            .toList();
    checkCount(names.size(), holder.place());
    Dependencies dependencies = new Dependencies(names);
    for (Description place : List.of(top, holder)) {
      place.setting("Dependencies").ifPresent(written -> dependencies.add(written.value()));
    }
    List<Member> members = new ArrayList<>();
    for (String name : dependencies.order()) {
      job(top.of(holder.nested(name).orElseThrow().value()))
          .ifPresent(job -> members.add(new Member(name, job, dependencies.before(name))));
    }
    return members;
  }

  private static void checkCount(int nodes, Place place) {
    if (nodes == 0) {
      throw new Stop(place, "Nodes is empty");
    } else if (nodes > JobFiles.MOST_JOBS) {
      throw JdlReader.tooManyJobs(place);
    }
  }

  /** A node has its job in Description, in a File, or in itself. Empty if its file is absent. */
  private Optional<Description> job(Description node) {
    Optional<Ad> inner = node.nested("Description").map(Given::value);
    Optional<Given<String>> file = node.text("File");
    if (inner.isPresent() && file.isPresent()) {
      throw new Stop(file.get().place(), "a node has Description or File, not both");
    } else if (inner.isPresent() || file.isPresent()) {
      Vocabulary.check(node.ad(), Role.NODE, referenced, findings);
    }
    Optional<Ad> ad =
        file.isPresent()
            ? load(file.get()).map(loaded -> new Ad(loaded, node.ad()))
            : Optional.of(inner.orElse(node.ad()));
    return ad.map(node::of).map(this::plain);
  }

  private Description plain(Description job) {
    if (job.has("Nodes") || Member.jobType(job).equals("Parametric")) {
      throw new Stop(
          job.place(), "a node must be a single job: not parametric, a collection or a DAG");
    }
    if (checked.add(job.ad().written())) {
      Vocabulary.check(job.ad(), Role.JOB, referenced, findings);
    }
    return job;
  }

  private Optional<Expr.AdOf> load(Given<String> name) {
    Path file;
    try {
      file = folder.resolve(Sandboxes.local(name)).normalize();
    } catch (InvalidPathException e) {
      throw new Stop(name.place(), Findings.quote(name.value()) + " is no valid file name here");
    }
    if (!Files.isRegularFile(file)) {
      findings.absent(
          name.place(),
          "the node's file "
              + Findings.quote(name.value())
              + " does not exist, so the node is left out",
          null);
      return Optional.empty();
    }
    List<Expr.AdOf> ads = parsed.computeIfAbsent(file, path -> parse(Source.read(path)));
    if (ads.size() > 1) {
      throw new Stop(ads.get(1).place(), "a node's file must describe a single job");
    }
    return Optional.of(ads.getFirst());
  }
}
