package dev.anole.client.doctor;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.client.doctor.Check.Verdict;
import dev.anole.crds.JobPlans;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FindingsTest {
  private static final Trial COMPLETED =
      new Trial(true, true, "Completed", "every rank has finished");
  private static final String MET =
      "probe: reached\nprobe: reached\n  on-host:  all connections are self\n";
  private static final String TCP = "  off-host: all connections are tcp\n";

  @Test
  void tcpAndALowLimitAreInOrderWithoutRdma() {
    Map<String, Check> checks = of(COMPLETED, ranks("b", 65536, 0) + MET + TCP, 3);

    assertThat(checks.values()).hasSize(5).allMatch(check -> check.verdict() == Verdict.OK);
    assertThat(checks.get("transport").finding()).isEqualTo("MPI chose tcp between pods");
  }

  @Test
  void besideRdmaAdaptersBothAreWarnedOf() {
    Map<String, Check> checks = of(COMPLETED, ranks("b", 65536, 2) + MET + TCP, 3);

    assertThat(checks.get("memlock").fix()).contains("LimitMEMLOCK");
    assertThat(checks.get("transport").verdict()).isEqualTo(Verdict.WARNING);
    assertThat(
            of(COMPLETED, ranks("b", -1, 2) + MET + TCP.replace("tcp", "ucx=rc;mlx5_0:1"), 3)
                .values())
        .allMatch(check -> check.verdict() == Verdict.OK);
  }

  @Test
  void whatWasNotSeenIsNotPassed() {
    Map<String, Check> checks = of(COMPLETED, ranks("a", -1, 0) + MET, 3);

    assertThat(checks.get("network").verdict()).isEqualTo(Verdict.WARNING);
    assertThat(checks.get("transport").verdict()).isEqualTo(Verdict.WARNING);
    assertThat(of(COMPLETED, ranks("a", -1, 0) + MET, 1).get("network").verdict())
        .isEqualTo(Verdict.OK);
  }

  @Test
  void ranksThatStartAndDoNotMeetBlameTheNetwork() {
    Map<String, Check> checks =
        of(new Trial(true, true, "Killed", "SIGALRM"), ranks("b", -1, 0) + "connect() failed\n", 3);

    assertThat(checks.get("network").finding()).endsWith("connect() failed");
    assertThat(checks.get("network").fix()).contains("networkPolicy.enabled");
    assertThat(checks).doesNotContainKey("transport");
  }

  @ParameterizedTest
  @CsvSource({
    "ImagePull, images, pull secret",
    "PreHookFailed, images, mpicc",
    "LauncherUnreachable, network, every port",
    "QuotaExceeded, pods, ResourceQuota",
    "'', pods, --timeout"
  })
  void aProbeThatDoesNotStartFailsOneCheck(String reason, String name, String fix) {
    Map<String, Check> checks = of(new Trial(true, false, reason, "why"), "", 3);

    assertThat(checks).containsOnlyKeys(name);
    assertThat(checks.get(name).verdict()).isEqualTo(Verdict.FAILED);
    assertThat(checks.get(name).fix()).contains(fix);
  }

  @Test
  void bothProbesAreValidJobs() {
    assertThat(JobPlans.of(Probes.store("image")).workflow().needsLastingStore()).isTrue();
    assertThat(JobPlans.of(Probes.mpi("image", Duration.ZERO)).workflow().needsLastingStore())
        .isFalse();
  }

  private static String ranks(String secondNode, long memlock, int adapters) {
    return Stream.of("a", secondNode)
        .map(node -> "probe: node=%s memlock=%d adapters=%d\n".formatted(node, memlock, adapters))
        .collect(joining());
  }

  private static Map<String, Check> of(Trial trial, String log, int nodes) {
    return Findings.ofMpi("image", trial, log, nodes).stream()
        .collect(Collectors.toMap(Check::name, check -> check));
  }
}
