package dev.anole.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.awaitility.core.ConditionFactory;

/** A namespace of its own for one test, in the cluster that ANOLE_TEST_KUBECONFIG names. */
public final class Namespace implements AutoCloseable {
  private static final String KUBECONFIG =
      requireNonNull(System.getenv("ANOLE_TEST_KUBECONFIG"), "ANOLE_TEST_KUBECONFIG is not set");

  public static final KubernetesClient API =
      new KubernetesClientBuilder().withConfig(Config.fromKubeconfig(new File(KUBECONFIG))).build();

  public final String name;

  /** Takes the Pod Security level to enforce. */
  public Namespace(String securityLevel) {
    name =
        API.resource(
                new NamespaceBuilder()
                    .withNewMetadata()
                    .withGenerateName("anole-test-")
                    .addToLabels("pod-security.kubernetes.io/enforce", securityLevel)
                    .endMetadata()
                    .build())
            .create()
            .getMetadata()
            .getName();
    eventually()
        .until(() -> API.serviceAccounts().inNamespace(name).withName("default").get() != null);
  }

  public static ConditionFactory eventually() {
    return await()
        .atMost(Transcript.PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(200));
  }

  public Command.Result tryKubectl(String input, String... arguments) {
    List<String> command =
        new ArrayList<>(List.of("kubectl", "--kubeconfig", KUBECONFIG, "--namespace", name));
    command.addAll(List.of(arguments));
    try (Command kubectl = new Command(new ProcessBuilder(command))) {
      try (OutputStream stdin = kubectl.process.getOutputStream()) {
        stdin.write(input.getBytes(UTF_8));
      }
      return kubectl.finish();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String kubectl(String... arguments) {
    return succeed(tryKubectl("", arguments));
  }

  public void apply(String manifest) {
    succeed(tryKubectl(manifest, "apply", "--filename", "-"));
  }

  /** Applies an MPIJob whose spec is given in YAML's flow style, without its braces. */
  public ClusterJob submit(String job, String spec) {
    apply(ClusterJob.manifest(job, spec));
    return new ClusterJob(this, job);
  }

  public List<Pod> pods() {
    return API.pods().inNamespace(name).list().getItems();
  }

  /** Null if there is none. */
  public Pod pod(String pod) {
    return API.pods().inNamespace(name).withName(pod).get();
  }

  /** As a drain does. */
  public void evict(String pod) {
    assertThat(API.pods().inNamespace(name).withName(pod).evict()).as("evicting " + pod).isTrue();
  }

  public void delete(String pod) {
    API.pods().inNamespace(name).withName(pod).delete();
  }

  public void forceDelete(String pod) {
    API.pods().inNamespace(name).withName(pod).withGracePeriod(0).delete();
  }

  /** Follows a pod's log from its start. Each line begins with the time at which it was written. */
  public Transcript follow(String pod) {
    var resource = API.pods().inNamespace(name).withName(pod);
    resource.waitUntilCondition(
        found -> found != null && !found.getStatus().getPhase().equals("Pending"),
        Transcript.PATIENCE.toSeconds(),
        TimeUnit.SECONDS);
    return new Transcript(resource.usingTimestamps().watchLog().getOutput());
  }

  /** Waits until the pods are gone, so that their end does not disturb the next test. */
  public void empty() {
    kubectl("delete", "mj", "--all", "--wait=false");
    API.pods().inNamespace(name).withGracePeriod(1).delete();
    eventually().until(() -> pods().isEmpty());
  }

  @Override
  public void close() {
    empty();
    API.namespaces().withName(name).delete();
  }

  private static String succeed(Command.Result result) {
    assertThat(result.code()).as(result.output()).isZero();
    return result.output();
  }
}
