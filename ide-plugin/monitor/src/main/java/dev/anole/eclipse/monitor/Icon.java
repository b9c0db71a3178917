package dev.anole.eclipse.monitor;

import dev.anole.crds.JobPhase;
import java.util.Locale;
import org.eclipse.jface.resource.ImageDescriptor;

/** The view's pictures. Those of states differ in shape, and not only in colour. */
enum Icon {
  QUEUED,
  STARTING,
  RUNNING,
  RECOVERING,
  SUSPENDED,
  SUCCEEDED,
  FAILED,
  WORKER,
  WORKER_IDLE,
  WORKER_LOST,
  RANK,
  CONSOLE,
  STACKS,
  FETCH,
  RESUBMIT,
  SUSPEND,
  RESUME,
  CANCEL,
  KILL,
  DELETE,
  REFRESH,
  TIMELINE;

  @SuppressWarnings("ImmutableEnumChecker") // It is the key under which the image is shared.
  private final ImageDescriptor descriptor =
      ImageDescriptor.createFromURLSupplier(
          false,
          () ->
              Icon.class.getResource(
                  "/icons/" + name().toLowerCase(Locale.ROOT).replace('_', '-') + ".svg"));

  static Icon of(JobPhase phase) {
    return switch (phase) {
      case QUEUED -> QUEUED;
      case STARTING -> STARTING;
      case RUNNING -> RUNNING;
      case RECOVERING -> RECOVERING;
      case SUSPENDED -> SUSPENDED;
      case SUCCEEDED -> SUCCEEDED;
      case FAILED -> FAILED;
    };
  }

  ImageDescriptor descriptor() {
    return descriptor;
  }
}
