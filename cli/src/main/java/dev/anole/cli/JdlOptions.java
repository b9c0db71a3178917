package dev.anole.cli;

import dev.anole.crds.Site;
import dev.anole.crds.formats.ReadOptions;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** Overrides for Requirements that were written for the grid. */
final class JdlOptions {
  @Option(
      names = "--any-site",
      description = "JDL: count Requirements on the names of grid sites as met.")
  private boolean anySite;

  @Option(
      names = "--assume",
      paramLabel = "NAME=VALUE",
      description = "JDL: take other.NAME to have this value on every node.")
  private Map<String, String> assumed = new LinkedHashMap<>();

  ReadOptions on(Site site) {
    return ReadOptions.of(site).onAnySite(anySite).assuming(assumed);
  }
}
