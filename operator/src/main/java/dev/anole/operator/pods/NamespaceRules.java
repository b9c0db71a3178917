package dev.anole.operator.pods;

import io.fabric8.kubernetes.api.model.LimitRangeItem;
import java.util.List;

/**
 * What a job's namespace is known to demand of pods.
 *
 * @param nonRoot whether it admits no pod that might run as root. Only its refusal tells, and an
 *     image may need root
 * @param limits of its LimitRanges, for pods and containers
 */
public record NamespaceRules(boolean nonRoot, List<LimitRangeItem> limits) {
  public static final NamespaceRules NONE_KNOWN = new NamespaceRules(false, List.of());
}
