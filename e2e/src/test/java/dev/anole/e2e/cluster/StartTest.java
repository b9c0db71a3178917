package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Transcript;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Where and when ranks start, and what they find there. */
class StartTest extends FaultTest {
  private static final String HELLO = ClusterJob.EXAMPLES + ", command: [hello], ";

  /** Such a pod asks an address at which nothing listens. */
  private static final String NO_DNS =
      "template: {spec: {containers: [{name: main}], dnsPolicy: None, dnsConfig: {nameservers: [127.0.0.1]}}}";

  @Test
  @Tag("cluster")
  void everyWorkerGetsOneRankWithoutSshdOrDns() {
    ClusterJob job =
        namespace.submit(
            "job",
            "%s, workers: 4, failureLimit: 0, %s, command: [sh, -c, '! test -e /usr/sbin/sshd && exec hello']"
                .formatted(ClusterJob.EXAMPLES, NO_DNS));
    assertOneRankPerWorker(job, 4);
  }

  @Test
  @Tag("thorough")
  void sixtyFourWorkersFindEachOtherWithoutDns() {
    ClusterJob job = namespace.submit("job", HELLO + "workers: 64, failureLimit: 0, " + NO_DNS);
    assertOneRankPerWorker(job, 64);
  }

  @Test
  @Tag("thorough")
  void aWorkerThatIsAMinuteLateIsNamedAndWaitedFor() {
    ClusterJob job =
        namespace.submit(
            "job",
            HELLO
                + "workers: 2, failureLimit: 0, workerLease: 2s, spawnTimeout: 2s, template: {spec: {containers: [{name: main}], initContainers: [{name: late, %s, command: [bash, -c, 'test $HOSTNAME = job-worker-0 || sleep 60']}]}}"
                    .formatted(ClusterJob.EXAMPLES));
    job.awaitMessage("pod job-worker-1 .*has not started yet;");
    assertOneRankPerWorker(job, 2);
  }

  @Test
  @Tag("thorough")
  void ranksGetAmpleSharedMemoryAndAllTheLockedMemoryAllowed() {
    String report =
        "echo shm $(df --output=size -BM /dev/shm | tail -1) memlock $(ulimit -Sl) of $(ulimit -Hl)";
    ClusterJob job =
        namespace.submit(
            "job",
            "%s, workers: 1, slotsPerWorker: 4, resources: {limits: {memory: 1Gi}}, command: [bash, -c, '%s']"
                .formatted(ClusterJob.EXAMPLES, report));
    job.awaitEnd("Succeeded");
    assertThat(job.follow().awaitMatches("shm (\\d+)M memlock (\\S+) of (\\S+)", 4))
        .allSatisfy(
            line -> {
              assertThat(Integer.parseInt(line.group(1))).isEqualTo(1024);
              assertThat(line.group(2)).isEqualTo(line.group(3));
            });
  }

  private static void assertOneRankPerWorker(ClusterJob job, int workers) {
    JsonNode status = job.awaitEnd("Succeeded");
    assertThat(status.at("/history/attempt").asInt()).isEqualTo(1);
    assertThat(status.at("/history/losses")).isEmpty();
    Transcript log = job.follow();
    log.awaitAll();
    assertThat(
            log.matches("hello from rank \\d+ of \\d+ on [\\w-]+").stream()
                .map(line -> line.group()))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, workers)
                .mapToObj(
                    rank -> "hello from rank %d of %d on job-worker-%1$d".formatted(rank, workers))
                .toList());
  }
}
