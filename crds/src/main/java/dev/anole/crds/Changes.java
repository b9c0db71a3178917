package dev.anole.crds;

import io.fabric8.kubernetes.api.model.apiextensions.v1.JSONSchemaProps;
import io.fabric8.kubernetes.api.model.apiextensions.v1.ValidationRuleBuilder;
import java.util.List;
import java.util.TreeSet;

/** Which fields of a spec may change. A field that is not named here may not. */
final class Changes {
  private static final List<String> ALWAYS = List.of("suspend", "deadline", "ttlAfterFinished");
  private static final List<String> WHILE_SUSPENDED = List.of("template", "launcher");

  /** Queueing systems change the template in the very request that suspends or resumes. */
  private static final String SUSPENDED =
      "(has(self.suspend) && self.suspend) || (has(oldSelf.suspend) && oldSelf.suspend)";

  private static final String CANCEL = "cancel";
  private static final String NOT_TAKEN_BACK =
      "(has(self.cancel) && self.cancel) || !has(oldSelf.cancel) || !oldSelf.cancel";

  static final String SUMMARY =
      "Once the job exists, only these can be changed: `%s`; `cancel`, to `true`; and while it is suspended, `%s`."
          .formatted(String.join("`, `", ALWAYS), String.join("`, `", WHILE_SUSPENDED));

  private Changes() {}

  /** Adds a rule for each field, so that a refusal names it. */
  static void restrict(JSONSchemaProps spec) {
    for (String field : new TreeSet<>(spec.getProperties().keySet())) {
      String unchanged =
          "(has(self.%1$s) ? has(oldSelf.%1$s) && self.%1$s == oldSelf.%1$s : !has(oldSelf.%1$s))"
              .formatted(field);
      if (WHILE_SUSPENDED.contains(field)) {
        add(
            spec,
            field,
            SUSPENDED + " || " + unchanged,
            "can be changed only while the job is suspended");
      } else if (field.equals(CANCEL)) {
        add(spec, field, NOT_TAKEN_BACK, "cannot be taken back");
      } else if (!ALWAYS.contains(field)) {
        add(spec, field, unchanged, "cannot be changed; delete the job and create it again");
      }
    }
  }

  private static void add(JSONSchemaProps spec, String field, String rule, String problem) {
    spec.getXKubernetesValidations()
        .add(
            new ValidationRuleBuilder()
                .withRule(rule)
                .withFieldPath("." + field)
                .withMessage(field + " " + problem)
                .build());
  }
}
