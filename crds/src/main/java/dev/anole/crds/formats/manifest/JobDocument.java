package dev.anole.crds.formats.manifest;

import static dev.anole.crds.formats.Findings.quote;
import static java.util.Objects.requireNonNull;

import dev.anole.crds.JobPlans;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobSpec;
import dev.anole.crds.Site;
import dev.anole.crds.StoreSpec;
import dev.anole.crds.WorkerTemplate;
import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.Findings.Stop;
import dev.anole.crds.formats.LocalFile;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.ReadJob;
import dev.anole.crds.formats.Remedy;
import dev.anole.crds.formats.Source;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Reads one document that is an MPIJob. */
final class JobDocument {
  /** What {@code kubectl get} prints, and a new job must not have. */
  private static final List<String> SET_BY_SERVER =
      List.of("uid", "resourceVersion", "generation", "creationTimestamp", "managedFields");

  private static final int GENERATED_LETTERS = 5;

  private final Node.Mapping document;
  private final Node.Mapping metadata;
  private final Findings findings;
  private final List<LocalFile> localFiles = new ArrayList<>();

  JobDocument(Node.Mapping given, Findings findings) {
    this.findings = findings;
    Node.Mapping written = given.without(List.of("status"));
    if (given.get("metadata") instanceof Node.Mapping fields) {
      metadata = named(new Node.Mapping(fields.fields(), given.placeOf("metadata")));
      document = written.with("metadata", metadata);
    } else {
      metadata = new Node.Mapping(Map.of(), given.placeOf("metadata"));
      document = written;
    }
  }

  /** Empty if it has an error. */
  Optional<ReadJob> read() {
    int errors = findings.errorCount();
    new SchemaCheck(findings).check(document);
    if (findings.errorCount() > errors) {
      return Optional.empty();
    }
    MetadataCheck.check(metadata, findings);
    Node.Mapping spec = (Node.Mapping) requireNonNull(document.get("spec"));
    MpiJob job = new MpiJob();
    job.setMetadata(Binder.bind(metadata, ObjectMeta.class));
    job.setSpec(Binder.bind(withoutLocalFiles(spec), MpiJobSpec.class));
    checkWhatThePlanLeavesOut(job.getSpec(), spec);
    try {
      JobPlans.of(job);
    } catch (IllegalArgumentException e) {
      String problem = String.valueOf(e.getMessage());
      findings.error(blame(problem, spec), problem);
    }
    return findings.errorCount() > errors
        ? Optional.empty()
        : Optional.of(new ReadJob(job, List.copyOf(localFiles), metadata.placeOf("name")));
  }

  private void checkWhatThePlanLeavesOut(MpiJobSpec spec, Node.Mapping written) {
    if (WorkerTemplate.of(spec).getSpec().getContainers().getFirst().getImage() == null) {
      findings.error(
          document.placeOf("spec"),
          "set spec.image, or that of the first container of template",
          null,
          new Remedy.Add(List.of("image"), Site.DEFAULT.toolchainImage()));
    }
    StoreSpec store = spec.store();
    if (store != null
        && store.claimName() != null
        && (store.storageClassName() != null || store.size() != null)) {
      findings.error(
          written.placeOf("store"),
          "store.storageClassName and store.size do not go with store.claimName");
    }
    if (spec.script() != null && spec.command() != null && spec.command().isEmpty()) {
      findings.error(written.placeOf("command"), "set command or script, not both");
    }
  }

  /** Resolves generateName here, since a client needs the name before the job exists. */
  private static Node.Mapping named(Node.Mapping given) {
    Node.Mapping metadata = given.without(SET_BY_SERVER);
    if (metadata.get("name") != null
        || !(metadata.get("generateName") instanceof Node.Scalar start)) {
      return metadata;
    }
    String name = start.text() + UUID.randomUUID().toString().substring(0, GENERATED_LETTERS);
    return metadata.with("name", new Node.Scalar(name, name, start.place()));
  }

  private Node.Mapping withoutLocalFiles(Node.Mapping spec) {
    if (!(spec.get("sandbox") instanceof Node.Mapping sandbox)
        || !(sandbox.get("files") instanceof Node.Sequence files)) {
      return spec;
    }
    List<Node> inline = new ArrayList<>();
    for (Node item : files.items()) {
      Node.Mapping entry = (Node.Mapping) item;
      if (entry.get("text") != null || entry.get("base64") != null) {
        inline.add(entry);
      } else {
        localFiles.add(localFile(entry));
      }
    }
    return spec.with("sandbox", sandbox.with("files", new Node.Sequence(inline, files.place())));
  }

  private static LocalFile localFile(Node.Mapping entry) {
    Node.Scalar path = (Node.Scalar) requireNonNull(entry.get("path"));
    if (path.text().matches("(?s)([A-Za-z]:)?[/\\\\].*")
        || List.of(path.text().split("[/\\\\]", -1)).contains("..")) {
      throw new Stop(
          path.place(),
          quote(path.text()) + " must be inside the manifest's folder, such as data/mesh.dat");
    }
    return new LocalFile(
        Source.folderOf(path.place().file()),
        path.text(),
        false,
        entry.get("executable") instanceof Node.Scalar flag && Boolean.TRUE.equals(flag.value()),
        path.place());
  }

  /** The plan knows no places, but its messages name the file or the field that is at fault. */
  private Place blame(String problem, Node.Mapping spec) {
    String words = " " + problem.replace('"', ' ') + " ";
    for (String part : List.of("sandbox", "output")) {
      if (spec.get(part) instanceof Node.Mapping holder
          && holder.get("files") instanceof Node.Sequence files) {
        for (Node item : files.items().reversed()) {
          Node path = item instanceof Node.Mapping entry ? entry.get("path") : item;
          if (path instanceof Node.Scalar named && words.contains(" " + named.text() + " ")) {
            return named.place();
          }
        }
      }
    }
    return Arrays.stream(problem.split("\\W+"))
        .filter(spec.fields()::containsKey)
        .findFirst()
        .map(spec::placeOf)
        .orElse(document.placeOf("spec"));
  }
}
