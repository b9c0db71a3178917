package dev.anole.crds.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobSpec;
import dev.anole.crds.Site;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Sites and shorthands for the tests of job files. */
public final class Examples {
  public static final KubernetesSerialization JSON = new KubernetesSerialization();
  public static final ReadOptions OFFLINE = ReadOptions.of(Site.DEFAULT).lenient();

  /** Two small nodes, a large one with Infiniband in a queue of its own, and a tainted one. */
  public static final Site SITE =
      site(
          node("small-1", 2, 4, Map.of(), List.of()),
          node("small-2", 2, 8, Map.of(), List.of()),
          node(
              "large",
              32,
              128,
              Map.of("tags.mpi.anole.dev/MPI-Infiniband", "", "mpi.anole.dev/queue", "long"),
              List.of()),
          node("control", 4, 16, Map.of(), List.of(new Site.Taint("control", "", "NoSchedule"))));

  public static final ReadOptions ON_SITE = ReadOptions.of(SITE).lenient();

  private Examples() {}

  public static Site site(Site.Node... nodes) {
    return new Site(
        "test",
        Site.DEFAULT.toolchainImage(),
        Site.DEFAULT.flavours(),
        new Site.Facts("k8s.example.org", "kubernetes", true, List.of()),
        null,
        List.of(nodes),
        0,
        0,
        0);
  }

  public static Site.Node node(
      String name, int cores, long gibibytes, Map<String, String> labels, List<Site.Taint> taints) {
    return new Site.Node(
        name,
        true,
        true,
        taints,
        labels,
        cores * 1000L,
        null,
        gibibytes << 30,
        "amd64",
        "linux",
        "Debian 13");
  }

  public static Reading jdl(String text, ReadOptions options) {
    return JobFiles.read(text, Path.of("job.jdl"), options);
  }

  public static Reading yaml(String text) {
    return JobFiles.read(text, Path.of("job.yaml"), OFFLINE);
  }

  public static List<String> said(Reading reading) {
    return reading.diagnostics().stream().map(Diagnostic::toString).toList();
  }

  public static List<String> errors(Reading reading) {
    return said(reading).stream().filter(line -> line.contains(": error: ")).toList();
  }

  public static List<MpiJob> jobs(Reading reading) {
    assertThat(errors(reading)).isEmpty();
    return reading.jobs().stream().map(ReadJob::job).toList();
  }

  public static MpiJobSpec spec(Reading reading) {
    assertThat(jobs(reading)).hasSize(1);
    return jobs(reading).getFirst().getSpec();
  }
}
