package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Operator;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The chart's limits and network policies. */
@Tag("thorough")
class AdministrationTest extends FaultTest {
  private static final String HELLO = ClusterJob.EXAMPLES + ", command: [hello], ";

  @BeforeAll
  static void restrict() {
    Operator.configure(
        "limits.maxWorkers=2",
        "limits.maxSpares=0",
        "limits.serviceAccounts={default}",
        "networkPolicy.enabled=true");
  }

  @AfterAll
  static void restore() {
    Operator.configure();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "workers: 1, maxWorkers: 3 | 3 workers",
        "workers: 1, spares: 1 | 1 spares",
        "workers: 1, template: {spec: {serviceAccountName: other}} | service account other"
      })
  void aJobThatAsksForTooMuchFailsWithoutAPod(String spec, String problem) {
    JsonNode status = namespace.submit("job", HELLO + spec).awaitEnd("Failed");

    assertThat(status.path("reason").asText()).isEqualTo("NotAllowed");
    assertThat(status.path("message").asText()).contains(problem);
    assertThat(namespace.pods()).isEmpty();
  }

  /** The test cluster does not enforce policies, so this checks what they select. */
  @Test
  void aJobsPolicyJoinsItsPodsToEachOtherAndToTheOperator() {
    ClusterJob job = namespace.submit("job", HELLO + "workers: 2");
    job.awaitEnd("Succeeded");

    var spec = policiesIn(namespace.name).getFirst().getSpec();
    assertThat(spec.getPolicyTypes()).containsExactly("Ingress", "Egress");
    assertThat(spec.getPodSelector().getMatchLabels())
        .isEqualTo(Map.of("mpi.anole.dev/job", "job"));
    NetworkPolicyPeer ownPods = new NetworkPolicyPeer(null, null, spec.getPodSelector());
    assertThat(spec.getIngress().getFirst().getFrom()).containsExactly(ownPods);
    assertThat(spec.getEgress().getFirst().getTo()).containsExactly(ownPods);
    NetworkPolicyPeer operator = spec.getEgress().getLast().getTo().getFirst();
    assertThat(Operator.pod().getMetadata().getLabels())
        .containsAllEntriesOf(operator.getPodSelector().getMatchLabels());
    assertThat(operator.getNamespaceSelector().getMatchLabels()).containsValue(Operator.NAMESPACE);
    assertThat(
            policiesIn(Operator.NAMESPACE).getFirst().getSpec().getIngress().getFirst().getPorts())
        .containsAll(spec.getEgress().getLast().getPorts());

    job.delete();
    Namespace.eventually().until(() -> policiesIn(namespace.name).isEmpty());
  }

  private static List<NetworkPolicy> policiesIn(String namespace) {
    return Namespace.API.network().v1().networkPolicies().inNamespace(namespace).list().getItems();
  }
}
