package dev.anole.client.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.anole.client.Problem;
import io.fabric8.kubernetes.api.model.ExecConfig;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.Interceptor;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/**
 * Gets credentials from a kubeconfig's {@code exec} plug-in. Fabric8's own way passes the arguments
 * through a shell, sets no KUBERNETES_EXEC_INFO, and mixes the plug-in's prompts into its answer.
 */
final class LoginPlugin implements Interceptor {
  /** A person may have to log in with a browser. */
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private static final int LONGEST_ANSWER = 1 << 20;

  /**
   * An IDE has many connections, and their logins expire together. One browser window is enough.
   */
  private static final Map<List<Object>, FutureTask<byte[]>> RUNNING = new ConcurrentHashMap<>();

  private final ExecConfig exec;
  private final Path kubeconfig;
  private final Target.Streams streams;
  private final ObjectMapper json = new ObjectMapper();
  private final ObjectNode request = json.createObjectNode();
  private String token = "";
  private Instant expiry = Instant.MAX;

  LoginPlugin(ExecConfig exec, Path kubeconfig, Target.Streams streams) {
    this.exec = exec;
    this.kubeconfig = kubeconfig;
    this.streams = streams;
  }

  /** A certificate goes into {@code config}, and is not renewed. A token is. */
  synchronized void logIn(Config config) throws IOException {
    request.put("apiVersion", exec.getApiVersion()).put("kind", "ExecCredential");
    ObjectNode spec = request.putObject("spec").put("interactive", mayReadInput());
    if (Boolean.TRUE.equals(exec.getProvideClusterInfo())) {
      ObjectNode cluster = spec.putObject("cluster").put("server", config.getMasterUrl());
      if (config.getCaCertData() != null) {
        cluster.put("certificate-authority-data", config.getCaCertData());
      } else if (config.getCaCertFile() != null) {
        cluster.put(
            "certificate-authority-data", Files.readAllBytes(Path.of(config.getCaCertFile())));
      }
    }
    JsonNode status = renew();
    if (status.hasNonNull("clientKeyData")) {
      config.setClientCertData(status.path("clientCertificateData").asText());
      config.setClientKeyData(status.path("clientKeyData").asText());
      byte[] key = config.getClientKeyData().getBytes(UTF_8);
      config.setClientKeyAlgo(Config.getKeyAlgorithm(new ByteArrayInputStream(key)));
    }
  }

  @Override
  public synchronized void before(BasicBuilder builder, HttpRequest sent, RequestTags tags) {
    if (Instant.now().isAfter(expiry)) {
      renew();
    }
    authorize(builder);
  }

  @Override
  public synchronized CompletableFuture<Boolean> afterFailure(
      BasicBuilder builder, HttpResponse<?> response, RequestTags tags) {
    boolean stale = response.code() == HttpURLConnection.HTTP_UNAUTHORIZED && !token.isEmpty();
    if (stale) {
      renew();
      authorize(builder);
    }
    return CompletableFuture.completedFuture(stale);
  }

  private void authorize(BasicBuilder builder) {
    if (!token.isEmpty()) {
      builder.setHeader("Authorization", "Bearer " + token);
    }
  }

  private JsonNode renew() {
    try {
      JsonNode status = json.readTree(runOrJoin()).path("status");
      if (!status.hasNonNull("token") && !status.hasNonNull("clientKeyData")) {
        throw failure("gave no credentials");
      }
      token = status.path("token").asText("");
      expiry =
          status.hasNonNull("expirationTimestamp")
              ? OffsetDateTime.parse(status.get("expirationTimestamp").asText()).toInstant()
              : Instant.MAX;
      return status;
    } catch (IOException | DateTimeParseException e) {
      throw failure("did not answer with an ExecCredential");
    }
  }

  private byte[] runOrJoin() {
    List<Object> login = List.of(exec, kubeconfig, request.toString());
    FutureTask<byte[]> own = new FutureTask<>(this::run);
    FutureTask<byte[]> earlier = RUNNING.putIfAbsent(login, own);
    if (earlier == null) {
      own.run();
      RUNNING.remove(login);
    }
    try {
      return requireNonNullElse(earlier, own).get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Problem known ? known : new IllegalStateException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure("was interrupted");
    }
  }

  private byte[] run() {
    Process process = start();
    try {
      FutureTask<byte[]> answer = read(process.getInputStream());
      FutureTask<byte[]> complaint = read(process.getErrorStream());
      if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
        throw failure("did not finish in " + PATIENCE.toMinutes() + " minutes");
      } else if (process.exitValue() != 0) {
        String said =
            new String(complaint.get(1, TimeUnit.SECONDS), UTF_8)
                .strip()
                .lines()
                .reduce("", (first, last) -> ": " + last);
        throw failure("failed with code " + process.exitValue() + said);
      }
      return answer.get(5, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure("was interrupted");
    } catch (ExecutionException | TimeoutException e) {
      throw failure("did not finish its answer");
    } finally {
      process.destroy();
    }
  }

  private Process start() {
    String program = requireNonNullElse(exec.getCommand(), "");
    List<String> command = new ArrayList<>();
    boolean isPath = program.contains("/") || program.contains(File.separator);
    command.add(isPath ? kubeconfig.resolveSibling(program).toString() : program);
    command.addAll(requireNonNullElse(exec.getArgs(), List.of()));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectInput(mayReadInput() ? Redirect.INHERIT : Redirect.PIPE)
            .redirectError(streams != Target.Streams.NONE ? Redirect.INHERIT : Redirect.PIPE);
    Stream.ofNullable(exec.getEnv())
        .flatMap(List::stream)
        .forEach(
            variable ->
                builder
                    .environment()
                    .put(variable.getName(), requireNonNullElse(variable.getValue(), "")));
    builder.environment().put("KUBERNETES_EXEC_INFO", request.toString());
    try {
      Process process = builder.start();
      process.getOutputStream().close();
      return process;
    } catch (IOException e) {
      String hint =
          exec.getInstallHint() == null
              ? "is it installed, and on this program's PATH?"
              : exec.getInstallHint().strip();
      throw failure("cannot be started; " + hint);
    }
  }

  private boolean mayReadInput() {
    return streams == Target.Streams.ERRORS_AND_INPUT && !"Never".equals(exec.getInteractiveMode());
  }

  private static FutureTask<byte[]> read(InputStream stream) {
    FutureTask<byte[]> bytes = new FutureTask<>(() -> stream.readNBytes(LONGEST_ANSWER));
    Thread.ofPlatform().daemon().name("login").start(bytes);
    return bytes;
  }

  private Problem failure(String what) {
    return new Problem(
        Problem.Kind.NOT_LOGGED_IN, "the login plug-in " + exec.getCommand() + " " + what);
  }
}
