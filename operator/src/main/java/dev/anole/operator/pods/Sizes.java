package dev.anole.operator.pods;

import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The requests and limits of the containers that Anole adds. */
final class Sizes {
  private static final List<String> CPU_AND_MEMORY = List.of("cpu", "memory");

  private Sizes() {}

  /** The CPU limit is high so that it does not throttle the JVM's start. */
  static ResourceRequirements launcher(@Nullable ResourceRequirements given) {
    ResourceRequirements size = new ResourceRequirementsBuilder(given).build();
    fillIn(size, "cpu", new Quantity("100m"), new Quantity("2"));
    fillIn(size, "memory", new Quantity("128Mi"), new Quantity("512Mi"));
    return size;
  }

  /**
   * A pod is Guaranteed, and can have cores to itself, only if its init containers are too. Taking
   * the worker's own figures costs nothing, because the two never run together.
   */
  static ResourceRequirements injector(@Nullable ResourceRequirements worker) {
    ResourceRequirements size = new ResourceRequirements();
    if (worker != null && CPU_AND_MEMORY.stream().allMatch(name -> isGuaranteed(worker, name))) {
      CPU_AND_MEMORY.forEach(
          name -> fillIn(size, name, worker.getLimits().get(name), worker.getLimits().get(name)));
    } else {
      fillIn(size, "cpu", new Quantity("50m"), new Quantity("1"));
      fillIn(size, "memory", new Quantity("32Mi"), new Quantity("256Mi"));
    }
    return size;
  }

  private static boolean isGuaranteed(ResourceRequirements size, String name) {
    Quantity limit = size.getLimits().get(name);
    return limit != null && size.getRequests().getOrDefault(name, limit).compareTo(limit) == 0;
  }

  /** Adds what is missing, and keeps the request within the limit. */
  private static void fillIn(
      ResourceRequirements size,
      String name,
      @Nullable Quantity request,
      @Nullable Quantity limit) {
    Map<String, Quantity> requests = size.getRequests();
    Map<String, Quantity> limits = size.getLimits();
    Quantity givenRequest = requests.get(name);
    Quantity givenLimit = limits.get(name);
    requests.putIfAbsent(
        name, givenLimit != null && givenLimit.compareTo(request) < 0 ? givenLimit : request);
    limits.putIfAbsent(
        name, givenRequest != null && givenRequest.compareTo(limit) > 0 ? givenRequest : limit);
  }
}
