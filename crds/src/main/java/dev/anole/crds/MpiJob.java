package dev.anole.crds;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.ShortNames;
import io.fabric8.kubernetes.model.annotation.Singular;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An MPI program and the pods that it runs on. */
@Group(MpiJob.GROUP)
@Version("v1")
@Kind("MPIJob")
@Singular("mpijob")
@Plural("mpijobs")
@ShortNames("mj")
@ValidationRule(
    value =
        "size(self.metadata.name) <= "
            + MpiJob.LONGEST_NAME
            + " && !self.metadata.name.contains('.')",
    message =
        "metadata.name must have at most "
            + MpiJob.LONGEST_NAME
            + " characters and no dot, since it becomes part of host names")
@JsonDeserialize(using = MpiJobDecoder.class)
public final class MpiJob extends CustomResource<MpiJobSpec, MpiJobStatus> implements Namespaced {
  public static final String GROUP = "mpi.anole.dev";

  /** Leaves room in a host name's 63 characters for "-worker-" and seven digits. */
  public static final int LONGEST_NAME = 48;

  private static final long serialVersionUID = 1;

  private transient @Nullable String decodingProblem;

  /** Why the spec or the status could not be read. That part is then null. */
  public Optional<String> decodingProblem() {
    return Optional.ofNullable(decodingProblem);
  }

  void couldNotDecode(String problem) {
    decodingProblem = problem;
  }
}
