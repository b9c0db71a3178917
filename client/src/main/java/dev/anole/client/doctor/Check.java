package dev.anole.client.doctor;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that {@link Doctor} has looked at.
 *
 * @param fix what to do about a warning or a failure
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Check(String name, Verdict verdict, String finding, @Nullable String fix) {
  /** How it went. */
  public enum Verdict {
    OK,
    /** Jobs run, but maybe not as well as they could. */
    WARNING,
    FAILED,
    /** An earlier failure kept it from being tried. */
    SKIPPED
  }

  static final String CLUSTER = "cluster";
  static final String RIGHTS = "rights";
  static final String INSTALLATION = "installation";
  static final String OPERATOR = "operator";
  static final String STORAGE = "storage";
  static final String EXEC = "exec";
  static final String IMAGES = "images";
  static final String PODS = "pods";
  static final String NETWORK = "network";
  static final String MEMLOCK = "memlock";
  static final String TRANSPORT = "transport";

  /** Every report has these, in this order. */
  static final List<String> NAMES =
      List.of(
          CLUSTER,
          RIGHTS,
          INSTALLATION,
          OPERATOR,
          STORAGE,
          EXEC,
          IMAGES,
          PODS,
          NETWORK,
          MEMLOCK,
          TRANSPORT);

  static Check ok(String name, String finding) {
    return new Check(name, Verdict.OK, finding, null);
  }

  static Check warning(String name, String finding, String fix) {
    return new Check(name, Verdict.WARNING, finding, fix);
  }

  static Check failed(String name, String finding, String fix) {
    return new Check(name, Verdict.FAILED, finding, fix);
  }

  static Check skipped(String name) {
    return new Check(name, Verdict.SKIPPED, "not tried, because of a failure above", null);
  }
}
