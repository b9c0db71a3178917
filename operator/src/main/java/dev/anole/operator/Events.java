package dev.anole.operator;

import dev.anole.crds.MpiJob;
import dev.anole.operator.decide.Texts;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import jakarta.inject.Singleton;
import java.net.HttpURLConnection;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Logs the turns in a job's life and writes them as Events, in order, without holding up a pass.
 */
@Singleton
final class Events {
  private static final int MOST_UNWRITTEN = 2000;

  private final KubernetesClient client;
  private final Executor writer =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(MOST_UNWRITTEN),
          Thread.ofPlatform().daemon().name("events").factory(),
          new ThreadPoolExecutor.DiscardOldestPolicy());

  Events(KubernetesClient client) {
    this.client = client;
  }

  /**
   * Records one turn.
   *
   * @param key tells it from the job's other turns. It decides the Event's name, so the API server
   *     drops a repeat, even one from a restarted operator
   */
  void record(MpiJob job, String key, boolean warning, String reason, String message) {
    JobLog.write(job, warning, reason + ": " + message);
    Event event = event(job, key, warning, reason, message);
    writer.execute(
        () -> {
          try {
            client.resource(event).create();
          } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_CONFLICT) {
              JobLog.write(job, true, "cannot write an Event: " + e.getMessage());
            }
          }
        });
  }

  static Event event(MpiJob job, String key, boolean warning, String reason, String message) {
    String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    UUID id =
        UUID.nameUUIDFromBytes((job.getMetadata().getUid() + key).getBytes(StandardCharsets.UTF_8));
    return new EventBuilder()
        .withNewMetadata()
        .withName(job.getMetadata().getName() + "." + id)
        .withNamespace(job.getMetadata().getNamespace())
        .endMetadata()
        .withNewInvolvedObject()
        .withApiVersion(job.getApiVersion())
        .withKind(job.getKind())
        .withNamespace(job.getMetadata().getNamespace())
        .withName(job.getMetadata().getName())
        .withUid(job.getMetadata().getUid())
        .endInvolvedObject()
        .withType(warning ? "Warning" : "Normal")
        .withReason(reason)
        .withMessage(Texts.message(message))
        .withNewSource("anole-operator", null)
        .withFirstTimestamp(now)
        .withLastTimestamp(now)
        .withCount(1)
        .build();
  }
}
