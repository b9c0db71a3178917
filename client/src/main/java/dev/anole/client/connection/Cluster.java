package dev.anole.client.connection;

import dev.anole.client.Problem;
import dev.anole.protocol.files.Trouble;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.utils.TokenRefreshInterceptor;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One namespace of one cluster. Any thread may use it. */
public final class Cluster implements AutoCloseable {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
  static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(20);

  /** A login plug-in may wait for a person within a call. */
  private static final Duration LONGEST_CALL = Duration.ofMinutes(5);

  private static final Pattern NAMESPACE = Pattern.compile("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?");

  private final KubernetesClient kubernetes;
  private final HttpClients http;
  private final Target target;
  private final String stamp;
  private final Explanation explanation;

  private Cluster(KubernetesClient kubernetes, HttpClients http, Target target, String stamp) {
    this.stamp = stamp;
    this.target = target;
    this.http = http;
    this.kubernetes = kubernetes;
    this.explanation =
        new Explanation(
            kubernetes.getMasterUrl().toString().replaceAll("/$", ""), kubernetes.getNamespace());
  }

  /** Reads the kubeconfig and runs its login plug-in, but sends no request. */
  public static Cluster connect(Target target) {
    WarmUp.handshake();
    String stamp = stamp(target);
    Kubeconfig kubeconfig = Kubeconfig.load(target);
    Config config = kubeconfig.config();
    config.setNamespace(namespace(target, config));
    config.setConnectionTimeout((int) CONNECT_TIMEOUT.toMillis());
    config.setRequestTimeout((int) REQUEST_TIMEOUT.toMillis());
    // A create that is repeated blindly could double a job. Callers repeat what is safe.
    config.setRequestRetryBackoffLimit(0);
    // Over HTTP/2, one dead connection would take all later requests with it.
    config.setHttp2Disable(true);
    // Fabric8 would hide an outage behind its own reconnecting; see Mirror.
    config.setWatchReconnectLimit(0);
    config.setUserAgent("anole");
    try {
      HttpClients clients = new HttpClients();
      KubernetesClientBuilder builder =
          new KubernetesClientBuilder().withConfig(config).withHttpClientFactory(clients);
      if (kubeconfig.plugin().isPresent()) {
        LoginPlugin plugin = kubeconfig.plugin().get();
        plugin.logIn(config);
        stamp = stamp(target); // A plug-in may write the kubeconfig itself.

        builder.withHttpClientBuilderConsumer(
            http -> http.addOrReplaceInterceptor(TokenRefreshInterceptor.NAME, plugin));
      }
      KubernetesClient kubernetes = builder.build();
      WarmUp.decoding(kubernetes);
      return new Cluster(
          kubernetes,
          clients,
          new Target(
              target.kubeconfig(), kubeconfig.context(), config.getNamespace(), target.streams()),
          stamp);
    } catch (KubernetesClientException | IOException e) {
      Exception cause = e.getCause() instanceof Exception inner ? inner : e;
      throw new Problem(
          Problem.Kind.NOT_SET_UP, "the kubeconfig cannot be used: " + Trouble.describe(cause), e);
    }
  }

  private static String namespace(Target target, Config config) {
    String namespace =
        Stream.of(target.namespace(), config.getNamespace())
            .filter(given -> given != null && !given.isEmpty())
            .findFirst()
            .orElse("default");
    if (!NAMESPACE.matcher(namespace).matches()) {
      throw Problem.badInput("\"" + namespace + "\" is not the name of a namespace");
    }
    return namespace;
  }

  /** The contexts that a target's kubeconfig has. It reads files, and sends no request. */
  public static List<String> contexts(Target target) {
    return Kubeconfig.contexts(target);
  }

  /** Differs from an earlier one if the target's kubeconfig has been written since. */
  public static String stamp(Target target) {
    return Kubeconfig.stamp(target);
  }

  /** Whether connecting runs a program, which may be slow or may ask the user to log in. */
  public static boolean hasLoginPlugin(Target target) {
    try {
      return Kubeconfig.load(target).plugin().isPresent();
    } catch (Problem unusable) {
      return false;
    }
  }

  /** All of the cluster's, or only this one for a user who may not list them. */
  public List<String> namespaces() {
    try {
      return call(api -> api.namespaces().list().getItems()).stream()
          .map(each -> each.getMetadata().getName())
          .toList();
    } catch (Problem e) {
      if (e.kind() != Problem.Kind.FORBIDDEN) {
        throw e;
      }
      return List.of(namespace());
    }
  }

  /** False once the kubeconfig has been written since this connection was made. */
  public boolean isAsConfigured() {
    return stamp.equals(stamp(target));
  }

  /** Leads here again, also after the kubeconfig's current context or its namespace has changed. */
  public Target target() {
    return target;
  }

  public String namespace() {
    return explanation.namespace();
  }

  public String server() {
    return explanation.server();
  }

  /** Makes requests in this namespace, and turns their failure into a {@link Problem}. */
  public <T extends @Nullable Object> T call(Function<KubernetesClient, T> requests) {
    return withDeadline(() -> requests.apply(kubernetes));
  }

  /**
   * Fabric8's timeout ends with an answer's headers, so a connection that dies later would hang.
   */
  private <T extends @Nullable Object> T withDeadline(Callable<T> requests) {
    FutureTask<T> answer = new FutureTask<>(requests);
    Thread.ofPlatform().daemon().name("request").start(answer);
    try {
      return answer.get(LONGEST_CALL.toSeconds(), TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof KubernetesClientException
          || e.getCause() instanceof IOException
          || e.getCause() instanceof Problem) {
        throw explanation.of(e);
      }
      throw new IllegalStateException(e.getCause());
    } catch (TimeoutException e) {
      throw explanation.of(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw explanation.of(e);
    } finally {
      answer.cancel(true);
    }
  }

  /** Copies a container's log as it is now, byte for byte. */
  public void copyLog(String pod, String container, Path file) {
    withDeadline(
        () -> {
          try (InputStream log =
                  kubernetes
                      .pods()
                      .withName(pod)
                      .inContainer(container)
                      .withReadyWaitTimeout(0)
                      .getLogInputStream();
              OutputStream out = Files.newOutputStream(file)) {
            return log.transferTo(out);
          }
        });
  }

  KubernetesClient kubernetes() {
    return kubernetes;
  }

  Explanation explanation() {
    return explanation;
  }

  @Override
  public void close() {
    kubernetes.close();
    http.shutDown();
  }
}
