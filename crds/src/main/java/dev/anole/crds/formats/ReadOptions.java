package dev.anole.crds.formats;

import dev.anole.crds.Site;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to read a job file. All but {@code filesMustExist} concern JDL only.
 *
 * @param site what Requirements and Rank are evaluated against
 * @param name the start of the jobs' names, in place of the file's name
 * @param anySite whether clauses about the names of grid sites count as met
 * @param assumed attributes that every resource is taken to have
 * @param filesMustExist whether an absent local file is an error, not a warning
 * @param offline whether the site only stands in for a cluster, so that an unmet clause is a
 *     warning
 */
public record ReadOptions(
    Site site,
    @Nullable String name,
    boolean anySite,
    Map<String, String> assumed,
    boolean filesMustExist,
    boolean offline) {

  /** What messages call {@link #anySite}. A front end may put its own word in its place. */
  public static final String ANY_SITE = "the launch option \"any grid site\"";

  public static ReadOptions of(Site site) {
    return new ReadOptions(site, null, false, Map.of(), true, site.equals(Site.DEFAULT));
  }

  public ReadOptions named(@Nullable String newName) {
    return new ReadOptions(site, newName, anySite, assumed, filesMustExist, offline);
  }

  public ReadOptions onAnySite(boolean any) {
    return new ReadOptions(site, name, any, assumed, filesMustExist, offline);
  }

  public ReadOptions assuming(Map<String, String> attributes) {
    return new ReadOptions(site, name, anySite, Map.copyOf(attributes), filesMustExist, offline);
  }

  /** For a real cluster, even one whose site is not known and is taken to have the defaults. */
  public ReadOptions onCluster(boolean real) {
    return new ReadOptions(site, name, anySite, assumed, filesMustExist, !real);
  }

  /** For a file that is checked and not yet submitted. */
  public ReadOptions lenient() {
    return new ReadOptions(site, name, anySite, assumed, false, offline);
  }
}
