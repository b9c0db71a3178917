package dev.anole.crds.formats.manifest;

import static dev.anole.crds.formats.Findings.quote;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.anole.crds.MpiJob;
import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.JobFiles;
import dev.anole.crds.formats.JobOrder;
import dev.anole.crds.formats.Nearest;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.ReadJob;
import dev.anole.crds.formats.Remedy;
import dev.anole.crds.formats.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/** Reads the MPIJobs among the documents of a YAML or JSON file. */
public final class ManifestReader {
  private static final String KIND = "MPIJob";
  private static final String API_VERSION = MpiJob.GROUP + "/v1";

  private final Findings findings;
  private final SequencedMap<String, ReadJob> jobs = new LinkedHashMap<>();

  public ManifestReader(Findings findings) {
    this.findings = findings;
  }

  /**
   * The jobs, each after those that it waits for.
   *
   * @throws Stop if nothing can be made of the file
   */
  public List<ReadJob> read(Source source) {
    for (Node document : documents(source)) {
      try {
        if (isJob(document)) {
          new JobDocument((Node.Mapping) document, findings).read().ifPresent(this::add);
        }
      } catch (Stop stop) {
        findings.add(stop);
      }
    }
    if (jobs.isEmpty() && findings.errorCount() == 0) {
      throw new Stop(Place.wholeOf(source.file()), "the file has no " + KIND);
    }
    SequencedMap<String, List<String>> waitsFor = new LinkedHashMap<>();
    jobs.forEach(
        (key, job) ->
            waitsFor.put(
                key,
                requireNonNullElse(job.job().getSpec().after(), List.<String>of()).stream()
                    .map(name -> key(job, name))
                    .toList()));
    return JobOrder.of(waitsFor, key -> requireNonNull(jobs.get(key)).place()).stream()
        .map(key -> requireNonNull(jobs.get(key)))
        .toList();
  }

  /** A List, as kubectl get prints it, stands for its items. */
  private List<Node> documents(Source source) {
    List<Node> documents = new ArrayList<>();
    for (Node document : YamlDocuments.of(source, findings)) {
      if (document instanceof Node.Mapping list
          && String.valueOf(list.text("kind")).endsWith("List")
          && list.get("items") instanceof Node.Sequence items) {
        documents.addAll(items.items());
      } else {
        documents.add(document);
      }
    }
    if (documents.size() > JobFiles.MOST_JOBS) {
      throw new Stop(
          documents.get(JobFiles.MOST_JOBS).place(),
          "a file may have at most " + JobFiles.MOST_JOBS + " documents");
    }
    return documents;
  }

  private void add(ReadJob job) {
    ReadJob earlier = jobs.putIfAbsent(key(job, job.name()), job);
    if (earlier != null) {
      findings.error(
          job.place(),
          "the job on line %d is also named %s".formatted(earlier.place().line(), job.name()));
    }
  }

  private static String key(ReadJob neighbour, String name) {
    String namespace = neighbour.job().getMetadata().getNamespace();
    return namespace == null ? name : namespace + "/" + name;
  }

  private boolean isJob(Node document) {
    if (!(document instanceof Node.Mapping fields)) {
      throw new Stop(
          document.place(), "a manifest has the fields apiVersion, kind, metadata and spec");
    }
    Node.Scalar kind = header(fields, "kind", KIND);
    Node.Scalar version = header(fields, "apiVersion", API_VERSION);
    boolean meantAsJob = Nearest.to(kind.text(), List.of(KIND)) != null;
    if (meantAsJob && version.text().startsWith("kubeflow.org/")) {
      throw new Stop(
          version.place(),
          "Kubeflow's MPIJob is not supported yet; Anole's has apiVersion " + API_VERSION);
    }
    if (!meantAsJob && !version.text().startsWith(MpiJob.GROUP)) {
      findings.warning(
          kind.place(),
          "a %s is not an MPIJob, so anole passes over it; create it with kubectl"
              .formatted(quote(kind.text())));
      return false;
    }
    if (!kind.text().equals(KIND)) {
      throw new Stop(kind.place(), "unknown kind " + quote(kind.text()), KIND);
    }
    if (!version.text().equals(API_VERSION)) {
      throw new Stop(version.place(), "unknown apiVersion " + quote(version.text()), API_VERSION);
    }
    return true;
  }

  private static Node.Scalar header(Node.Mapping document, String name, String expected) {
    if (document.get(name) instanceof Node.Scalar given) {
      return given;
    }
    for (String field : document.fields().keySet()) {
      if (!field.equals(name) && Nearest.to(field, List.of(name)) != null) {
        throw new Stop(document.placeOf(field), "unknown field " + quote(field), name);
      }
    }
    throw new Stop(
        document.placeOf(name),
        "\"" + name + ": " + expected + "\" is required",
        null,
        new Remedy.Add(List.of(name), expected));
  }
}
