package dev.anole.runtime.message;

import dev.anole.protocol.plan.Workflow;
import dev.anole.runtime.model.ExitStatus;
import dev.anole.runtime.model.StepSpec;
import java.util.Optional;

/**
 * One run of a hook or of the job's script.
 *
 * @param id grows from one errand to the next
 */
public record Errand(long id, Kind kind) {
  /** Which of the user's texts it runs. */
  public enum Kind {
    PRE("pre hook", "PreHook"),
    SCRIPT("script", "Script"),
    POST("post hook", "PostHook");

    private final String words;
    private final String reason;

    Kind(String words, String reason) {
      this.words = words;
      this.reason = reason;
    }

    public String words() {
      return words;
    }

    /** Makes a reason such as PreHookFailed. */
    public String reason(String ending) {
      return reason + ending;
    }

    public Optional<String> textIn(Workflow workflow) {
      return switch (this) {
        case PRE -> workflow.pre();
        case SCRIPT -> workflow.script();
        case POST -> workflow.post();
      };
    }
  }

  /**
   * How it stands.
   *
   * @param exit set once it has ended, its output is sent, and a pre hook's bundle is made
   * @param problem why it could not be started, or its bundle not be made; or empty
   * @param call the step that a script is waiting for
   */
  public record State(long id, Optional<ExitStatus> exit, String problem, Optional<Call> call) {}

  /**
   * A script's call of {@code mpirun}.
   *
   * @param number counts from 1 within the errand
   * @param captured whether the ranks' output goes to the caller, not to the log
   * @param pipedIn the attempt whose output has gone into a pipe, or into a file that others write
   *     to, and cannot be taken back; or 0
   */
  public record Call(int number, StepSpec step, boolean captured, Source input, int pipedIn) {
    public Call piped(int attempt) {
      return new Call(number, step, captured, input, attempt);
    }
  }

  /** Where a step's standard input comes from. Only a file can surely be read twice. */
  public enum Source {
    FILE,
    JOB,
    PIPE
  }
}
