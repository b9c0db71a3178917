package dev.anole.client.connection;

import static java.util.Objects.requireNonNullElse;

import dev.anole.client.Problem;
import dev.anole.client.Problem.Kind;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says in one sentence why a request to this server, about this namespace, has failed. */
record Explanation(String server, String namespace) {
  private static final Pattern LACKING_RIGHT =
      Pattern.compile("cannot (\\w+) resource \"([^\"]+)\"");

  Problem of(Throwable failure) {
    List<Throwable> causes =
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(20).toList();
    for (Throwable cause : causes) {
      if (cause instanceof Problem known) {
        return known;
      } else if (cause instanceof KubernetesClientException refusal && refusal.getCode() > 0) {
        Status status = refusal.getStatus();
        String message = status == null ? null : status.getMessage();
        String kind =
            status == null || status.getDetails() == null ? null : status.getDetails().getKind();
        return of(
            refusal.getCode(),
            requireNonNullElse(message, "code " + refusal.getCode()),
            kind,
            refusal);
      }
    }
    if (has(causes, CertificateException.class)) {
      return new Problem(
          Kind.NOT_SET_UP,
          "the certificate of "
              + server
              + " is not one that the kubeconfig trusts: "
              + causes.getLast().getMessage(),
          failure);
    }
    String why =
        has(causes, UnknownHostException.class) || has(causes, UnresolvedAddressException.class)
            ? "its name is not known"
            : has(causes, HttpTimeoutException.class) || has(causes, TimeoutException.class)
                ? "it does not answer"
                : has(causes, ConnectException.class)
                    ? "nothing accepts the connection"
                    : requireNonNullElse(causes.getLast().getMessage(), "the connection was lost");
    return new Problem(
        Kind.UNREACHABLE, "cannot reach the cluster at " + server + ": " + why, failure);
  }

  /**
   * {@code missingKind} is what the server says that it lacks; it names none for an unknown path.
   */
  Problem of(int code, String message, @Nullable String missingKind, @Nullable Throwable cause) {
    Matcher right = LACKING_RIGHT.matcher(message);
    if (code == 401) {
      return new Problem(
          Kind.NOT_LOGGED_IN,
          "the cluster at "
              + server
              + " does not accept your credentials; they may have expired, so log in again",
          cause);
    } else if (code == 403 && right.find()) {
      return forbidden(right.group(1) + " " + right.group(2));
    } else if (code == 404 && missingKind == null) {
      return new Problem(
          Kind.NOT_SET_UP,
          "Anole is not installed on the cluster at " + server + ": it has no MPIJob resource",
          cause);
    } else if (code == 429 || code >= 500) {
      return new Problem(
          Kind.UNREACHABLE, "the cluster at " + server + " cannot answer now: " + message, cause);
    }
    Kind kind =
        switch (code) {
          case 400, 413, 422 -> Kind.BAD_INPUT;
          case 403 -> Kind.FORBIDDEN;
          default -> Kind.FAILED;
        };
    return new Problem(kind, message, cause);
  }

  Problem forbidden(String action) {
    return new Problem(
        Kind.FORBIDDEN,
        "you may not "
            + action
            + " in the namespace "
            + namespace
            + "; choose another namespace, or ask an administrator for Anole's user role");
  }

  private static boolean has(List<Throwable> causes, Class<?> kind) {
    return causes.stream().anyMatch(kind::isInstance);
  }
}
