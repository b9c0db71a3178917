package dev.anole.crds.formats;

import dev.anole.crds.Site;
import org.jspecify.annotations.Nullable;

/**
 * A place where a job can run.
 *
 * @param node null if the site's nodes are not known
 * @param flavour those that the image has, such as "MPICH,MPICH2"; null for a job that names its
 *     image
 * @param rank the higher the better; null if it is undefined
 */
public record Match(
    Site.@Nullable Node node, @Nullable String flavour, String image, @Nullable Double rank) {}
