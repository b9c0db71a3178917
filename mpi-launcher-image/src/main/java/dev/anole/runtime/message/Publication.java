package dev.anole.runtime.message;

import dev.anole.protocol.link.Bytes;
import dev.anole.runtime.model.RankId;

/**
 * A published value.
 *
 * @param binary whether the publisher gave bytes rather than text; the reader gets the same type
 */
public record Publication(RankId publisher, String key, Bytes value, boolean binary) {}
