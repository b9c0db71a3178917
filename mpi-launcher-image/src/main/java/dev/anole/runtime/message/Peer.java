package dev.anole.runtime.message;

import dev.anole.protocol.link.Endpoint;
import java.util.Optional;

/** A worker, as scripts and hooks know it. */
public record Peer(String name, int slots, Optional<Endpoint> files) {}
