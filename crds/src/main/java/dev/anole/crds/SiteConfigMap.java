package dev.anole.crds;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * Where and how a {@link Site} is published: as compressed JSON in a ConfigMap. An installation
 * that watches some namespaces has one in each of them, and any other has it in {@link #PUBLIC}.
 */
public final class SiteConfigMap {
  public static final String NAME = "anole-site";
  public static final String PUBLIC = "kube-public";

  /** In {@code binaryData}. */
  public static final String KEY = "site.json.gz";

  /** Half of what a ConfigMap holds. */
  static final int MOST_BYTES = 512 << 10;

  private static final int MOST_UNPACKED_BYTES = 64 << 20;
  private static final ObjectMapper JSON = new ObjectMapper();

  private SiteConfigMap() {}

  /**
   * The site that runs this namespace's jobs. Empty if none is published where the user may read.
   *
   * @throws IOException if what is published cannot be decoded
   */
  public static Optional<Site> read(KubernetesClient kubernetes, String namespace)
      throws IOException {
    for (String place : List.of(namespace, PUBLIC)) {
      Optional<String> text = get(kubernetes, place).map(map -> map.getBinaryData().get(KEY));
      if (text.isPresent()) {
        return Optional.of(decode(text.get()));
      }
    }
    return Optional.empty();
  }

  private static Optional<ConfigMap> get(KubernetesClient kubernetes, String namespace) {
    try {
      return Optional.ofNullable(
          kubernetes.configMaps().inNamespace(namespace).withName(NAME).get());
    } catch (KubernetesClientException e) {
      if (e.getCode() == HttpURLConnection.HTTP_FORBIDDEN) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** Reads the value of {@link #KEY}. */
  public static Site decode(String base64) throws IOException {
    try (InputStream in =
        new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(base64)))) {
      return JSON.readValue(in.readNBytes(MOST_UNPACKED_BYTES), Site.class);
    } catch (IOException | IllegalArgumentException e) {
      throw new IOException("the ConfigMap " + NAME + " cannot be read: " + e.getMessage(), e);
    }
  }

  /** The value of {@link #KEY}. It leaves out as many of the last nodes as it must. */
  public static String encode(Site site) throws IOException {
    byte[] json = JSON.writeValueAsBytes(site);
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(json);
    }
    if (site.nodes().isEmpty()
        || (packed.size() <= MOST_BYTES && json.length <= MOST_UNPACKED_BYTES)) {
      return Base64.getEncoder().encodeToString(packed.toByteArray());
    }
    int kept = site.nodes().size() * 3 / 4;
    return encode(
        new Site(
            site.version(),
            site.toolchainImage(),
            site.flavours(),
            site.facts(),
            site.storage(),
            site.nodes().subList(0, kept),
            site.omittedNodes() + site.nodes().size() - kept,
            site.runningJobs(),
            site.waitingJobs()));
  }
}
