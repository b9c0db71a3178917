package dev.anole.cli;

import dev.anole.client.Specs;
import dev.anole.client.files.PackedJob;
import dev.anole.client.job.Jobs;
import dev.anole.client.job.Submission;
import dev.anole.crds.MpiJob;
import dev.anole.crds.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Submits jobs for {@code submit} and {@code run}. A signal that ends the command undoes it. */
final class Submitter {
  private final ClusterOptions clusterOptions;
  private final Console console;
  private Jobs jobs;
  private Site site;

  Submitter(ClusterOptions clusterOptions, Console console) {
    this.clusterOptions = clusterOptions;
    this.console = console;
    jobs = new Jobs(clusterOptions.connect());
    site = jobs.site();
  }

  Jobs jobs() {
    return jobs;
  }

  Site site() {
    return site;
  }

  /** As with kubectl, a manifest that names a namespace goes there. */
  List<PackedJob> read(JobFile reader, Path file) throws IOException {
    List<PackedJob> packed =
        reader.pack(
            file, site, /* local= */ false, name -> !jobs.findJobOrGroup(name).isEmpty(), console);
    Optional<String> named = Specs.namespace(file, packed.stream().map(PackedJob::job).toList());
    if (named.isPresent() && clusterOptions.adopt(named.get(), jobs.cluster())) {
      jobs.cluster().close();
      jobs = new Jobs(clusterOptions.connect());
      site = jobs.site();
    }
    return packed;
  }

  List<MpiJob> submit(List<PackedJob> packed) throws InterruptedException {
    packed.stream().flatMap(job -> job.warnings().stream()).distinct().forEach(console::note);
    Submission submission = new Submission(jobs, console);
    Runtime.getRuntime().addShutdownHook(new Thread(submission::abandon));
    return submission.submit(packed, site);
  }
}
