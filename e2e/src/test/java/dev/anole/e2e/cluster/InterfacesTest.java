package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Library;
import dev.anole.e2e.support.Namespace;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Pods with more network interfaces than the one that Kubernetes gives them. */
@Tag("thorough")
class InterfacesTest {
  /** Each of the first three is enough to hang or fail some library. */
  private static final String DEAD_ENDS =
      """
      ip link add docker0 type bridge; ip address add 172.17.0.1/16 dev docker0;
      ip link add same type veth; ip address add 172.18.0.1/16 dev same;
      ip link add apart type veth; ip address add 192.168.${POD_IP#*.*.}/16 dev apart;
      for link in $(ls /sys/class/net); do ip link set $link up; done""";

  private static final String SHOW =
      "command: [sh, -c, 'env | grep -e _if_ -e _IFACE -e _DEVICES']";

  private final Namespace namespace = new Namespace("privileged");

  @AfterEach
  void removeNamespace() {
    namespace.close();
  }

  @ParameterizedTest
  @EnumSource
  void librariesKeepOffInterfacesThatLeadNowhere(Library library) {
    assertExchanges(library.image());
  }

  @Test
  void soDoesMpichOverLibfabric() {
    assertExchanges(Library.MPICH.image() + ", env: [{name: MPIR_CVAR_CH4_NETMOD, value: ofi}]");
  }

  @Test
  void soDoesOpenMpi5AlsoInSpawnedRanks() {
    String spec = ", workers: 2, maxWorkers: 3, recovery: Spawn, command: [dynamic, grow, '1']";
    assertThat(run(ClusterJob.PROGRAMS + spec, DEAD_ENDS)).contains("members 3");
  }

  @Test
  void aSecondPhysicalNetworkStaysInUseAndTheUsersChoiceStands() {
    String macvlan =
        "; ip link add link eth0 name net1 type macvlan; ip address add 172.19.0.1/16 dev net1; ip link set net1 up";
    String spec = ", workers: 1, env: [{name: UCX_NET_DEVICES, value: all}], " + SHOW;
    assertThat(run(ClusterJob.PROGRAMS + spec, DEAD_ENDS + macvlan))
        .containsPattern("btl_tcp_if_include=(eth0,net1|net1,eth0)(\n|$)")
        .contains("FI_TCP_IFACE=net1", "UCX_NET_DEVICES=all");
  }

  private void assertExchanges(String image) {
    assertThat(run(image + ", workers: 2, command: [dynamic, exchange]", DEAD_ENDS))
        .contains("on job-worker-0 got 0 wrong words", "on job-worker-1 got 0 wrong words");
  }

  private String run(String spec, String networkSetup) {
    String template =
        """
        , template: {spec: {containers: [{name: main}], initContainers: [{name: network,
            image: 'anole-test/no-glibc:dev', command: [/bin/sh, -ec, '%s'],
            env: [{name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}],
            securityContext: {runAsUser: 0, capabilities: {add: [NET_ADMIN]}}}]}}"""
            .formatted(networkSetup.replace('\n', ' '));
    ClusterJob job = namespace.submit("job", spec + template);
    job.awaitEnd("Succeeded");
    return job.follow().awaitAll();
  }
}
