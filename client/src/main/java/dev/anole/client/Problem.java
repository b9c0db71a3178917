package dev.anole.client;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Something that a user can understand and act on. Its message is one plain sentence. */
public final class Problem extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What a caller may want to tell apart. */
  public enum Kind {
    /** An option, a job or a file that it names is wrong. */
    BAD_INPUT,
    NO_SUCH_JOB,
    /** Trying again may help. */
    UNREACHABLE,
    NOT_LOGGED_IN,
    FORBIDDEN,
    /** There is no usable kubeconfig, or the cluster lacks Anole or storage. */
    NOT_SET_UP,
    FAILED
  }

  private final Kind kind;

  public Problem(Kind kind, String sentence) {
    this(kind, sentence, null);
  }

  public Problem(Kind kind, String sentence, @Nullable Throwable cause) {
    super(sentence, cause);
    this.kind = kind;
  }

  public static Problem badInput(String sentence) {
    return new Problem(Kind.BAD_INPUT, sentence);
  }

  public static Problem failed(String sentence) {
    return new Problem(Kind.FAILED, sentence);
  }

  public Kind kind() {
    return kind;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
