package dev.anole.client;

import static java.util.Objects.requireNonNull;

import dev.anole.protocol.files.Trouble;
import java.util.function.Function;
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

  /** A way out that each front end offers in its own terms, so the message leaves it out. */
  public enum Remedy {
    NAME_A_KUBECONFIG,
    CHOOSE_ANOTHER_FOLDER,
    CHOOSE_ANOTHER_NAME
  }

  private final Kind kind;
  private final @Nullable Remedy remedy;

  public Problem(Kind kind, String sentence) {
    this(kind, sentence, null);
  }

  public Problem(Kind kind, String sentence, @Nullable Throwable cause) {
    this(kind, sentence, cause, null);
  }

  private Problem(Kind kind, String sentence, @Nullable Throwable cause, @Nullable Remedy remedy) {
    super(sentence, cause);
    this.kind = kind;
    this.remedy = remedy;
  }

  public static Problem badInput(String sentence) {
    return new Problem(Kind.BAD_INPUT, sentence);
  }

  public static Problem failed(String sentence) {
    return new Problem(Kind.FAILED, sentence);
  }

  public Problem with(Remedy wayOut) {
    return new Problem(kind, getMessage(), getCause(), wayOut);
  }

  public boolean hasRemedy(Remedy wayOut) {
    return remedy == wayOut;
  }

  /** Any failure's message, followed by what {@code advice} makes of its remedy, if it has one. */
  public static String explain(Exception failure, Function<Remedy, String> advice) {
    return failure instanceof Problem known && known.remedy != null
        ? known.getMessage() + "; " + advice.apply(known.remedy)
        : Trouble.describe(failure);
  }

  public Kind kind() {
    return kind;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
