package dev.anole.client.connection;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.http.HttpClient;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Makes the JDK's HTTP clients for Fabric8, which neither shuts them down nor shows them. Each has
 * a thread that waits in native code, and a JVM that exits spends 0.3 s waiting for such a thread.
 */
final class HttpClients extends JdkHttpClientFactory {
  private final List<HttpClient> built = new CopyOnWriteArrayList<>();

  @Override
  protected HttpClient.Builder createNewHttpClientBuilder() {
    HttpClient.Builder real = super.createNewHttpClientBuilder();
    InvocationHandler watcher =
        (proxy, method, arguments) -> {
          try {
            Object result = method.invoke(real, arguments);
            if (result instanceof HttpClient client) {
              built.add(client);
            }
            return real.equals(result) ? proxy : result;
          } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
          }
        };
    return (HttpClient.Builder)
        Proxy.newProxyInstance(
            HttpClients.class.getClassLoader(), new Class<?>[] {HttpClient.Builder.class}, watcher);
  }

  void shutDown() {
    built.forEach(HttpClient::shutdownNow);
  }
}
