package dev.anole.operator;

import dev.anole.operator.pods.NetworkPolicies;
import io.smallrye.config.ConfigMapping;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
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

  /** The name of this replica's pod. */
  String pod();

  /** The labels that all replicas' pods have, each as KEY=VALUE. */
  List<String> podLabels();

  /** The name of the Lease that the leader holds. */
  String lease();

  String runtimeImage();

  String runtimePullPolicy();

  Optional<List<String>> runtimePullSecrets();

  Optional<Set<String>> imagesWithRuntime();

  OptionalInt maxWorkers();

  OptionalInt maxSpares();

  Optional<Set<String>> serviceAccounts();

  NetworkPolicies.Scope networkPolicy();

  Optional<String> storeClass();

  String storeSize();

  /** A {@code Site} in JSON, with all that does not come from the cluster. */
  String site();

  /** Where it is published. */
  List<String> siteNamespaces();

  /** Whether nodes and StorageClasses may be listed. */
  boolean survey();

  /** Whether to watch all pods of the cluster, for their requests. */
  boolean freeCpus();
}
