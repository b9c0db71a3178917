package dev.anole.runtime.model;

import java.util.List;

/**
 * What one call of {@code mpirun} asks for.
 *
 * @param apps one with size 0 takes the slots that the others leave
 * @param perWorker the most ranks on one worker, or 0 for as many as it has slots
 * @param roundRobin whether ranks are dealt out to the workers in turn, not worker by worker
 * @param oversubscribe whether a worker may get more ranks than it has slots
 */
public record StepSpec(List<App> apps, int perWorker, boolean roundRobin, boolean oversubscribe) {}
