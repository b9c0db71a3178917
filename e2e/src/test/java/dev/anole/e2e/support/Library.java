package dev.anole.e2e.support;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The MPI libraries that have no ULFM. Each is named after its tool in scripts/tools.conf. */
public enum Library {
  MPICH,
  INTELMPI,
  DEBIAN_OPENMPI;

  /** For an MPIJob's spec. */
  public String image() {
    return "image: 'anole-test/%s:dev'".formatted(tool());
  }

  /** A test program, built for this library. */
  public String program(String name) {
    return Repository.path("build/" + tool() + "/" + name).toString();
  }

  /** {@code anole run --local} of a test program. */
  public ProcessBuilder localRun(String options, String program, String... arguments) {
    ProcessBuilder job = Command.localRun(options, program(program));
    job.command().addAll(List.of(arguments));
    if (this == DEBIAN_OPENMPI) {
      // The packages are unpacked there, and not installed.
      Path root = Repository.path(".tools/" + tool());
      String libraries = root + "/usr/lib/x86_64-linux-gnu";
      job.environment().put("OPAL_DESTDIR", root.toString());
      job.environment().put("LD_LIBRARY_PATH", libraries);
      job.environment().put("PMIX_MCA_mca_base_component_path", libraries + "/pmix2/lib/pmix");
    }
    return job;
  }

  private String tool() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
