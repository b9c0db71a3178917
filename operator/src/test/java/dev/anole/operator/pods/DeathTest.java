package dev.anole.operator.pods;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.operator.Scene;
import dev.anole.protocol.door.LogIndex;
import dev.anole.protocol.manager.FromManager.Fate;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeathTest {
  private static final String POD = "heat-worker-0";

  private final Scene scene =
      new Scene(
          "image: mine, command: [a], workers: 1, template: {spec: {containers: [{}, {name: other}], initContainers: [{name: proxy, restartPolicy: Always}]}}");
  private final Pod pod = scene.add(Scene.worker(0));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      containerStatuses: [{name: worker, state: {terminated: {exitCode: 137, reason: OOMKilled}}}] | OUT_OF_MEMORY | out of memory
      containerStatuses: [{name: worker, state: {terminated: {exitCode: 2, message: oops}}}]       | EXITED        | code 2: oops
      containerStatuses: [{name: worker, state: {terminated: {exitCode: 255, reason: Unknown}}}]   | TERMINATED    | reboot
      phase: Failed, reason: Evicted, message: low on disk                                         | TERMINATED    | (Evicted): low on disk
      initContainerStatuses: [{name: anole-runtime, state: {terminated: {exitCode: 1}}}]           | EXITED        | init container anole-runtime
      phase: Failed, conditions: [{type: DisruptionTarget, status: "True", reason: DeletionByPodGC}] | WITHDRAWN   | DeletionByPodGC
      """)
  void aStatusGivesAFate(String status, Fate fate, String cause) {
    scene.setStatus(POD, status);

    assertThat(death().orElseThrow().fate()).isEqualTo(fate);
    assertThat(death().orElseThrow().cause()).contains(cause);
  }

  @Test
  void theIndexOfALogIsNoCause() throws IOException {
    String index = new LogIndex(3, List.of()).text();
    scene.setState(POD, "terminated: {exitCode: 3, message: '" + index + "'}");

    assertThat(death().orElseThrow().cause()).isEqualTo("its container ended with code 3");
  }

  @Test
  void sidecarsDoNotCount() {
    scene.setStatus(
        POD,
        "containerStatuses: [{name: other, state: {terminated: {exitCode: 1}}}], initContainerStatuses: [{name: proxy, state: {terminated: {exitCode: 1}}}]");

    assertThat(death()).isEmpty();
  }

  @Test
  void aDeletedPodMayStillRun() {
    scene.setStatus(POD, "phase: Failed");
    pod.getMetadata().setDeletionTimestamp(scene.now.toString());

    assertThat(death()).contains(Death.DELETED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      exec /opt/anole/java/bin/java: no such file or directory                                  | no usable glibc
      /opt/anole/java/bin/java: /lib64/libc.so.6: version GLIBC_2.17 not found                  | too old
      exec: "/opt/anole/java/bin/java": stat /opt/anole/java/bin/java: no such file or directory | runtime: Injected
      exec /opt/anole/java/bin/java: exec format error                                          | processor
      open /data/input: no such file or directory                                               | ended with code 1
      """)
  void aFailedStartIsSaidInPlainWords(String message, String words) {
    scene.setState(POD, "terminated: {exitCode: 1, message: '" + message + "'}");

    assertThat(death().orElseThrow().cause()).contains(words).endsWith(message);
  }

  private Optional<Death> death() {
    return new ObservedPod(pod).death();
  }
}
