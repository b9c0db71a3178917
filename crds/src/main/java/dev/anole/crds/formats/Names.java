package dev.anole.crds.formats;

import dev.anole.crds.MpiJob;
import java.util.Locale;
import java.util.regex.Pattern;

/** Kubernetes' rules for names and labels. */
public final class Names {
  public static final int LONGEST_LABEL = 63;
  public static final String JOB_NAME_RULE =
      "at most %d lower-case letters, digits and '-', with a letter or digit at each end"
          .formatted(MpiJob.LONGEST_NAME);

  private static final int LONGEST_DOMAIN = 253;
  private static final String HOST = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
  private static final Pattern HOST_NAME = Pattern.compile(HOST);
  private static final Pattern DOMAIN = Pattern.compile(HOST + "([.]" + HOST + ")*");
  private static final Pattern WORD = Pattern.compile("[A-Za-z0-9]([-\\w.]*[A-Za-z0-9])?");

  private Names() {}

  public static boolean isJobName(String text) {
    return text.length() <= MpiJob.LONGEST_NAME && isNamespace(text);
  }

  public static boolean isNamespace(String text) {
    return text.length() <= LONGEST_LABEL && HOST_NAME.matcher(text).matches();
  }

  public static boolean isLabelKey(String text) {
    int slash = text.indexOf('/');
    return slash < text.length() - 1
        && isLabelValue(text.substring(slash + 1))
        && (slash < 0
            || (slash <= LONGEST_DOMAIN && DOMAIN.matcher(text.substring(0, slash)).matches()));
  }

  public static boolean isLabelValue(String text) {
    return text.isEmpty() || (text.length() <= LONGEST_LABEL && WORD.matcher(text).matches());
  }

  /** As much of {@code text} as a job's name can hold in {@code room} characters. */
  public static String toJobName(String text, int room) {
    String name = fit(text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-"), room);
    return name.isEmpty() ? "job" : name;
  }

  public static String toLabelValue(String text) {
    return fit(text.replaceAll("[^-\\w.]+", "-"), LONGEST_LABEL);
  }

  private static String fit(String text, int room) {
    String start = text.replaceFirst("^[-_.]+", "");
    return start.substring(0, Math.min(room, start.length())).replaceFirst("[-_.]+$", "");
  }
}
