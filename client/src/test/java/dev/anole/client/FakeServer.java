package dev.anole.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.anole.client.connection.Cluster;
import dev.anole.client.connection.Target;
import dev.anole.client.job.Jobs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** Stands for an API server, on the loopback address. */
public final class FakeServer implements AutoCloseable {
  public record Request(String method, String uri, String authorization, String body) {}

  public record Answer(int code, String body) {
    public static final Answer NO_JOBS = new Answer(200, "{\"items\": []}");

    public static Answer refusal(int code, String message) {
      return new Answer(
          code,
          "{\"kind\": \"Status\", \"code\": %d, \"message\": \"%s\"}"
              .formatted(code, message.replace("\"", "\\\"")));
    }
  }

  public final List<Request> requests = new CopyOnWriteArrayList<>();
  private final HttpServer server;
  private final String url;

  public FakeServer(Function<Request, Answer> answers) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", exchange -> serve(exchange, answers));
    server.start();
    url = "http://localhost:" + server.getAddress().getPort();
  }

  /** {@code user} is the kubeconfig's user, in YAML's flow style. */
  public Path kubeconfig(Path folder, String user) throws IOException {
    return Files.writeString(
        folder.resolve("kubeconfig"),
        """
        current-context: here
        contexts: [{name: here, context: {cluster: c, user: u, namespace: lab}}]
        clusters: [{name: c, cluster: {server: "%s"}}]
        users: [{name: u, user: %s}]
        """
            .formatted(url, user));
  }

  public Jobs connect(Path folder, String user) throws IOException {
    return new Jobs(
        Cluster.connect(new Target(kubeconfig(folder, user), null, null, Target.Streams.NONE)));
  }

  private void serve(HttpExchange exchange, Function<Request, Answer> answers) throws IOException {
    try (exchange) {
      Request request =
          new Request(
              exchange.getRequestMethod(),
              exchange.getRequestURI().toString(),
              exchange.getRequestHeaders().getFirst("Authorization"),
              new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      requests.add(request);
      Answer answer = answers.apply(request);
      byte[] body = answer.body().getBytes(UTF_8);
      exchange.sendResponseHeaders(answer.code(), body.length);
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
