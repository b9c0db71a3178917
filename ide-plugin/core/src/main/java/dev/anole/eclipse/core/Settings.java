package dev.anole.eclipse.core;

import static java.util.Objects.requireNonNullElse;

import dev.anole.client.Problem;
import dev.anole.client.connection.Target;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.preferences.IEclipsePreferences;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.jspecify.annotations.Nullable;
import org.osgi.service.prefs.BackingStoreException;

/** The workspace's preferences. They say where credentials are, and never hold any. */
public final class Settings {
  public static final String NODE = "dev.anole.eclipse.core";

  /** A file; empty for the one that kubectl would take. */
  public static final String KUBECONFIG = "kubeconfig";

  /** Empty for the kubeconfig's current one. */
  public static final String CONTEXT = "context";

  /** Empty for the context's. */
  public static final String NAMESPACE = "namespace";

  /** The anole command, which runs local jobs; empty for the one on the PATH. */
  public static final String COMMAND = "command";

  private Settings() {}

  public static IEclipsePreferences node() {
    return InstanceScope.INSTANCE.getNode(NODE);
  }

  public static String get(String key) {
    return Platform.getPreferencesService().getString(NODE, key, "", null).strip();
  }

  public static Target target() {
    return target(get(CONTEXT), get(NAMESPACE));
  }

  /** Another place that the preferred kubeconfig leads to. What is empty is left to that file. */
  public static Target target(String context, String namespace) {
    return target(get(KUBECONFIG), context, namespace);
  }

  /** Makes it the place that the views show, and that launches go to unless they name another. */
  public static void prefer(Target place) {
    store(
        Map.of(
            CONTEXT,
            requireNonNullElse(place.context(), ""),
            NAMESPACE,
            requireNonNullElse(place.namespace(), "")));
  }

  /** They hold at once, and are written to the disk in the background. */
  public static void store(Map<String, String> settings) {
    settings.forEach(node()::put);
    Tasks.start(
        "Saving Anole's preferences",
        progress -> {
          try {
            node().flush();
          } catch (BackingStoreException e) {
            throw new IOException("the preferences cannot be saved: " + e.getMessage(), e);
          }
        });
  }

  /** What these settings would mean. */
  public static Target target(String kubeconfig, String context, String namespace) {
    return new Target(
        path(kubeconfig.strip()), orNull(context), orNull(namespace), Target.Streams.NONE);
  }

  private static @Nullable Path path(String file) {
    try {
      return file.isEmpty() ? null : Path.of(file);
    } catch (InvalidPathException e) {
      throw Problem.badInput("the kubeconfig in the preferences is not a path: " + e.getReason());
    }
  }

  private static @Nullable String orNull(String text) {
    return text.isBlank() ? null : text.strip();
  }
}
