package dev.anole.operator;

import io.smallrye.config.ConfigMapping;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The settings that the chart passes as variables, such as {@code ANOLE_OPERATOR_NAMESPACE}. */
@ConfigMapping(prefix = "anole.operator")
public interface OperatorConfig {
  /** The operator's own namespace. */
  String namespace();

  /** The name of the Secret in it that holds the certificate authority. */
  String authoritySecret();

  /** The address of the Service in front of the front desk. */
  String deskHost();

  /** The port of both that Service and this process. */
  int deskPort();

  String runtimeImage();

  String runtimePullPolicy();

  Optional<List<String>> runtimePullSecrets();

  Optional<Set<String>> imagesWithRuntime();
}
