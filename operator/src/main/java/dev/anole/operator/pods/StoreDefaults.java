package dev.anole.operator.pods;

import java.util.Optional;

/**
 * The chart's settings for a job's own claim.
 *
 * @param storageClass empty for the cluster's default
 */
public record StoreDefaults(Optional<String> storageClass, String size) {}
