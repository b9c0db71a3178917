package dev.anole.operator.site;

import dev.anole.crds.JobPhase;
import dev.anole.crds.Site;
import dev.anole.crds.SiteConfigMap;
import dev.anole.operator.OperatorConfig;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.KubernetesClient;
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
    List<String> missing = new ArrayList<>();
    for (String namespace : namespaces) {
      ConfigMap map = client.configMaps().inNamespace(namespace).withName(SiteConfigMap.NAME).get();
      if (map == null) {
        missing.add(namespace);
      } else if (!text.equals(map.getBinaryData().get(SiteConfigMap.KEY))) {
        map.setBinaryData(Map.of(SiteConfigMap.KEY, text));
        client.resource(map).update();
      }
    }
    if (!missing.isEmpty()) {
      throw new IOException(
          "the ConfigMap "
              + SiteConfigMap.NAME
              + " is missing in "
              + missing
              + "; helm upgrade restores it");
    }
  }

  private static int count(List<JobPhase> jobs, JobPhase one, JobPhase other) {
    return Collections.frequency(jobs, one) + Collections.frequency(jobs, other);
  }
}
