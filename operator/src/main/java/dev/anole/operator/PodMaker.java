package dev.anole.operator;

import dev.anole.crds.MpiJob;
import dev.anole.operator.pods.NamespaceRules;
import dev.anole.operator.pods.Obstacle;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Optional;
import java.util.function.Function;

/** Creates pods of one job so that its namespace admits them. */
record PodMaker(Cluster cluster, MpiJob job, JobMemory memory) {

  /** Empty if all that the job's pods need exists now. */
  Optional<Obstacle> prepare() {
    Optional<Obstacle> refusal =
        memory.prerequisitesExist ? Optional.empty() : cluster.createPrerequisites(job);
    memory.prerequisitesExist = refusal.isEmpty();
    return refusal;
  }

  /** A namespace's rules are learnt from its refusals, so most jobs pay nothing for them. */
  Optional<Obstacle> create(Function<NamespaceRules, Pod> design) {
    NamespaceRules rules = memory.rules;
    Optional<Obstacle> refusal = cluster.createPod(job, design.apply(rules));
    if (refusal.filter(Obstacle::permanent).isEmpty()) {
      return refusal;
    }
    NamespaceRules learnt =
        new NamespaceRules(
            rules.nonRoot() || refusal.get().demandsNonRoot(), cluster.limitRanges(job));
    if (learnt.equals(rules)) {
      return refusal;
    }
    memory.rules = learnt;
    return create(design);
  }
}
