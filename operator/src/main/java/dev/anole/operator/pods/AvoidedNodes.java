package dev.anole.operator.pods;

import java.util.List;

/**
 * The nodes that a new pod keeps away from.
 *
 * @param forbidden where it must not go
 * @param disfavoured where it goes only if nowhere else has room
 */
public record AvoidedNodes(List<String> forbidden, List<String> disfavoured) {
  public static final AvoidedNodes NONE = new AvoidedNodes(List.of(), List.of());
}
