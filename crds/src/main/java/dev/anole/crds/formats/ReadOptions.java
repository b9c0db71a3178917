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
 */
public record ReadOptions(
    Site site,
    @Nullable String name,
    boolean anySite,
    Map<String, String> assumed,
    boolean filesMustExist) {

  public static ReadOptions of(Site site) {
    return new ReadOptions(site, null, false, Map.of(), true);
  }

  public ReadOptions named(@Nullable String newName) {
    return new ReadOptions(site, newName, anySite, assumed, filesMustExist);
  }

  public ReadOptions onAnySite(boolean any) {
    return new ReadOptions(site, name, any, assumed, filesMustExist);
  }

  public ReadOptions assuming(Map<String, String> attributes) {
    return new ReadOptions(site, name, anySite, Map.copyOf(attributes), filesMustExist);
  }

  /** For a file that is checked and not yet submitted. */
  public ReadOptions lenient() {
    return new ReadOptions(site, name, anySite, assumed, false);
  }
}
