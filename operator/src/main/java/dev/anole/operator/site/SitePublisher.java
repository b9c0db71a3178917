package dev.anole.operator.site;

import dev.anole.crds.JobPhase;
import dev.anole.crds.Site;
import dev.anole.crds.SiteConfigMap;
import dev.anole.operator.OperatorConfig;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Keeps the ConfigMaps of {@link SiteConfigMap} current. It writes only what has changed. */
@Singleton
public class SitePublisher {
  private final KubernetesClient client;
  private final Survey survey;
  private final Site configured;
  private final List<String> namespaces;

  SitePublisher(KubernetesClient client, Survey survey, OperatorConfig config) {
    this.client = client;
    this.survey = survey;
    configured = client.getKubernetesSerialization().unmarshal(config.site(), Site.class);
    namespaces = config.siteNamespaces();
  }

  /** Takes the phases of all jobs. */
  public void publish(List<JobPhase> jobs) throws IOException {
    String text =
        SiteConfigMap.encode(
            new Site(
                configured.version(),
                configured.toolchainImage(),
                configured.flavours(),
                configured.facts(),
                survey.storage().orElse(null),
                survey.nodes(),
                0,
                count(jobs, JobPhase.RUNNING, JobPhase.RECOVERING),
                count(jobs, JobPhase.QUEUED, JobPhase.STARTING)));
    List<String> problems = new ArrayList<>();
    for (String namespace : namespaces) {
      try {
        write(namespace, text);
      } catch (KubernetesClientException e) {
        problems.add(namespace + ": " + e.getMessage()); // The other namespaces still get theirs.
      }
    }
    if (!problems.isEmpty()) {
      throw new IOException(String.join("; ", problems));
    }
  }

  /** The chart makes the ConfigMap. */
  private void write(String namespace, String text) {
    ConfigMap map =
        client.configMaps().inNamespace(namespace).withName(SiteConfigMap.NAME).require();
    if (!text.equals(map.getBinaryData().get(SiteConfigMap.KEY))) {
      map.setBinaryData(Map.of(SiteConfigMap.KEY, text));
      client.resource(map).update();
    }
  }

  private static int count(List<JobPhase> jobs, JobPhase one, JobPhase other) {
    return Collections.frequency(jobs, one) + Collections.frequency(jobs, other);
  }
}
