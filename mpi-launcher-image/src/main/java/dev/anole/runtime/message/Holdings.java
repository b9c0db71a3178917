package dev.anole.runtime.message;

import dev.anole.protocol.link.Endpoint;
import java.util.List;

/**
 * The bundles that a worker or the store can serve.
 *
 * @param fetched the latest {@link Chore.Fetch} that it has finished, or 0
 * @param problem why that failed, or empty
 */
public record Holdings(Endpoint at, List<String> bundles, long fetched, String problem) {}
