package dev.anole.client.connection;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.anole.client.Problem;
import io.fabric8.kubernetes.api.model.ExecConfig;
import io.fabric8.kubernetes.api.model.NamedAuthInfo;
import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings of one context. Unlike Fabric8 alone, this never takes another context for a
 * misspelt one, and leaves a login plug-in to {@link LoginPlugin}.
 */
record Kubeconfig(Config config, @Nullable String context, Optional<LoginPlugin> plugin) {
  private static final String IN_A_POD = "KUBERNETES_SERVICE_HOST";

  static Kubeconfig load(Target target) {
    List<File> files = files(target);
    if (files.isEmpty() && target.context() == null && System.getenv(IN_A_POD) != null) {
      return new Kubeconfig(Config.autoConfigure(null), null, Optional.empty());
    } else if (files.isEmpty()) {
      throw notSetUp("there is no kubeconfig").with(Problem.Remedy.NAME_A_KUBECONFIG);
    }
    var parts = files.stream().map(Kubeconfig::parse).toList();
    NamedContext context = context(target.context(), parts);
    Optional<LoginPlugin> plugin = takePlugin(context, parts, files, target.streams());

    requireServer(context, parts);
    Config config = Config.empty();
    KubeConfigUtils.merge(
        config, context.getName(), parts.toArray(io.fabric8.kubernetes.api.model.Config[]::new));

    takeProxy(config);
    return new Kubeconfig(config, context.getName(), plugin);
  }

  static String stamp(Target target) {
    Stream<File> files =
        target.kubeconfig() == null
            ? Config.getKubeconfigFilenames().stream().map(File::new)
            : Stream.of(target.kubeconfig().toFile());
    return files.map(file -> file.lastModified() + ":" + file.length()).collect(joining(" "));
  }

  static List<String> contexts(Target target) {
    return known(files(target).stream().map(Kubeconfig::parse).toList()).stream()
        .map(NamedContext::getName)
        .distinct()
        .toList();
  }

  private static List<NamedContext> known(List<io.fabric8.kubernetes.api.model.Config> parts) {
    return parts.stream()
        .flatMap(part -> Stream.ofNullable(part.getContexts()))
        .flatMap(List::stream)
        .filter(context -> context.getContext() != null)
        .toList();
  }

  /**
   * Fabric8's way to read these would also let KUBERNETES_MASTER and its like overrule the context.
   */
  private static void takeProxy(Config config) {
    if (config.getHttpProxy() == null && config.getHttpsProxy() == null) {
      variable("HTTPS_PROXY").ifPresent(config::setHttpsProxy);
      variable("HTTP_PROXY").ifPresent(config::setHttpProxy);
      config.setNoProxy(
          ("localhost,127.0.0.1" + variable("NO_PROXY").map(hosts -> "," + hosts).orElse(""))
              .split("[\\s,]+", -1));
    }
  }

  private static Optional<String> variable(String name) {
    return Stream.of(name, name.toLowerCase(Locale.ROOT))
        .map(System::getenv)
        .filter(value -> value != null && !value.isBlank())
        .findFirst();
  }

  private static List<File> files(Target target) {
    Path named = target.kubeconfig();
    if (named == null) {
      return Config.getKubeconfigFilenames().stream()
          .map(File::new)
          .filter(file -> file.isFile() && file.length() > 0)
          .toList();
    } else if (!Files.exists(named)) {
      throw notSetUp("the kubeconfig " + named + " does not exist");
    }
    return List.of(named.toAbsolutePath().toFile());
  }

  private static io.fabric8.kubernetes.api.model.Config parse(File file) {
    try {
      return KubeConfigUtils.parseConfig(file);
    } catch (RuntimeException e) {
      // The parser's own message would quote the file, which holds secrets.
      throw notSetUp(file + " cannot be read as a kubeconfig");
    }
  }

  private static NamedContext context(
      @Nullable String asked, List<io.fabric8.kubernetes.api.model.Config> parts) {
    List<NamedContext> known = known(parts);
    String choices =
        known.isEmpty() ? "none" : known.stream().map(NamedContext::getName).collect(joining(", "));
    String name =
        Stream.concat(Stream.of(asked), parts.stream().map(part -> part.getCurrentContext()))
            .filter(given -> given != null && !given.isEmpty())
            .findFirst()
            .orElseThrow(
                () ->
                    notSetUp(
                        "the kubeconfig has no current context; its contexts are: " + choices));
    return known.stream()
        .filter(context -> name.equals(context.getName()))
        .findFirst()
        .orElseThrow(
            () ->
                notSetUp(
                    "the kubeconfig has no context " + name + "; its contexts are: " + choices));
  }

  /** Without one Fabric8 would take a default, and without its scheme try both. */
  private static void requireServer(
      NamedContext context, List<io.fabric8.kubernetes.api.model.Config> parts) {
    if (parts.stream()
        .flatMap(part -> Stream.ofNullable(part.getClusters()))
        .flatMap(List::stream)
        .filter(
            cluster ->
                cluster.getCluster() != null
                    && Objects.equals(cluster.getName(), context.getContext().getCluster()))
        .findFirst()
        .map(cluster -> cluster.getCluster().getServer())
        .filter(server -> server.matches("(?i)https?://.+"))
        .isEmpty()) {
      throw notSetUp(
          "the context "
              + context.getName()
              + " names no cluster whose server starts with https://");
    }
  }

  /** Removes the user's plug-in from its part, so that Fabric8 does not run it too. */
  private static Optional<LoginPlugin> takePlugin(
      NamedContext context,
      List<io.fabric8.kubernetes.api.model.Config> parts,
      List<File> files,
      Target.Streams streams) {
    for (int i = 0; i < parts.size(); i++) {
      for (NamedAuthInfo user :
          requireNonNullElse(parts.get(i).getUsers(), List.<NamedAuthInfo>of())) {
        if (user.getUser() != null
            && Objects.equals(user.getName(), context.getContext().getUser())) {
          Optional<ExecConfig> exec = Optional.ofNullable(user.getUser().getExec());
          user.getUser().setExec(null);
          Path file = files.get(i).toPath();
          return exec.map(given -> new LoginPlugin(given, file, streams));
        }
      }
    }
    return Optional.empty();
  }

  private static Problem notSetUp(String sentence) {
    return new Problem(Problem.Kind.NOT_SET_UP, sentence);
  }
}
