package dev.anole.operator;

import dev.anole.crds.MpiJob;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.MaxReconciliationInterval;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.ArrayList;
import java.util.List;

/** Runs a {@link JobPass} whenever a job, one of its pods or its coordinator has news. */
@ControllerConfiguration(
    name = "mpijob",
    informer = @Informer(informerListLimit = Caches.PAGE),
    // A job that is deleted and created again while the watch is down keeps its generation.
    generationAwareEventProcessing = false,
    maxReconciliationInterval = @MaxReconciliationInterval(interval = 0))
public class MpiJobReconciler implements Reconciler<MpiJob> {
  private final JobPass.Edges edges;

  MpiJobReconciler(JobPass.Edges edges) {
    this.edges = edges;
  }

  @Override
  public List<EventSource<?, MpiJob>> prepareEventSources(EventSourceContext<MpiJob> context) {
    List<EventSource<?, MpiJob>> sources =
        new ArrayList<>(edges.caches().watch(context, edges.desk()::saw));
    sources.add(edges.desk().triggers());
    return sources;
  }

  @Override
  public UpdateControl<MpiJob> reconcile(MpiJob copy, Context<MpiJob> context) {
    UpdateControl<MpiJob> control = UpdateControl.noUpdate();
    if (!edges.desk().isInCharge()) {
      return control; // A new leader starts a pass over every job.
    }
    // The SDK's copy has been through JSON, which drops a decoding problem.
    edges
        .caches()
        .job(copy.getMetadata().getUid())
        .filter(job -> !job.isMarkedForDeletion())
        .flatMap(job -> new JobPass(edges, job).run())
        .ifPresent(delay -> control.rescheduleAfter(Math.max(1, delay.toMillis() + 1)));
    return control;
  }
}
