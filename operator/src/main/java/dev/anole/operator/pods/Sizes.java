package dev.anole.operator.pods;

import io.fabric8.kubernetes.api.model.LimitRangeItem;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The requests and limits of the containers that Anole adds, within the namespace's ranges. */
record Sizes(List<LimitRangeItem> ranges) {

  /**
   * A container's usual size in one resource.
   *
   * @param leastLimit a range's ratio lowers the limit this far, and then raises the request
   */
  private record Usual(String resource, Quantity request, Quantity limit, Quantity leastLimit) {
    Usual(String resource, String request, String limit, String leastLimit) {
      this(resource, new Quantity(request), new Quantity(limit), new Quantity(leastLimit));
    }
  }

  /** The CPU limit is high so that it does not throttle the JVM's start. */
  private static final List<Usual> LAUNCHER =
      List.of(
          new Usual("cpu", "100m", "2", "500m"), new Usual("memory", "128Mi", "512Mi", "256Mi"));

  private static final List<Usual> INJECTOR =
      List.of(new Usual("cpu", "50m", "1", "200m"), new Usual("memory", "32Mi", "256Mi", "64Mi"));

  ResourceRequirements launcher(@Nullable ResourceRequirements given) {
    ResourceRequirements size = new ResourceRequirementsBuilder(given).build();
    LAUNCHER.forEach(usual -> fillIn(size, usual));
    return size;
  }

  /**
   * The worker's own figures cost nothing, because the two never run together. They also pass what
   * the worker passes, and keep a pod Guaranteed, so that it can have cores to itself.
   */
  ResourceRequirements injector(@Nullable ResourceRequirements worker) {
    ResourceRequirements size = new ResourceRequirements();
    for (Usual usual : INJECTOR) {
      String name = usual.resource();
      if (worker != null && worker.getLimits().containsKey(name)) {
        Quantity limit = worker.getLimits().get(name);
        size.getLimits().put(name, limit);
        size.getRequests().put(name, worker.getRequests().getOrDefault(name, limit));
      }
      fillIn(size, usual);
    }
    return size;
  }

  /** Adds what is missing. What is given stays, even if admission will refuse it. */
  private void fillIn(ResourceRequirements size, Usual usual) {
    String name = usual.resource();
    Quantity givenRequest = size.getRequests().get(name);
    Quantity givenLimit = size.getLimits().get(name);
    Optional<BigDecimal> ratio =
        bounds(LimitRangeItem::getMaxLimitRequestRatio, name)
            .min(Quantity::compareTo)
            .map(Quantity::getNumericalAmount);
    Quantity request =
        givenRequest != null
            ? givenRequest
            : bounds(LimitRangeItem::getMin, name).reduce(usual.request(), Sizes::larger);
    Quantity limit = givenLimit;
    if (limit == null) {
      limit = usual.limit();
      if (ratio.isPresent()) {
        Quantity most =
            rounded(name, request.getNumericalAmount().multiply(ratio.get()), RoundingMode.DOWN);
        limit = smaller(limit, givenRequest != null ? most : larger(most, usual.leastLimit()));
      }
      limit = bounds(LimitRangeItem::getMax, name).reduce(larger(limit, request), Sizes::smaller);
      size.getLimits().put(name, limit);
    }
    if (givenRequest == null) {
      if (ratio.isPresent()) {
        BigDecimal least = limit.getNumericalAmount().divide(ratio.get(), 3, RoundingMode.UP);
        request = larger(request, rounded(name, least, RoundingMode.UP));
      }
      size.getRequests().put(name, smaller(request, limit));
    }
  }

  private Stream<Quantity> bounds(
      Function<LimitRangeItem, Map<String, Quantity>> kind, String name) {
    return ranges.stream().flatMap(range -> Stream.ofNullable(kind.apply(range).get(name)));
  }

  /** To thousandths of a CPU, or to bytes. */
  private static Quantity rounded(String name, BigDecimal amount, RoundingMode mode) {
    return new Quantity(amount.setScale(name.equals("cpu") ? 3 : 0, mode).toPlainString());
  }

  private static Quantity larger(Quantity one, Quantity other) {
    return one.compareTo(other) >= 0 ? one : other;
  }

  private static Quantity smaller(Quantity one, Quantity other) {
    return one.compareTo(other) <= 0 ? one : other;
  }
}
