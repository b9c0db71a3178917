package dev.anole.protocol.link;

/**
 * What one end of a link receives and sends.
 *
 * @param largestFrame in bytes; a longer frame ends the link
 */
public record Wire<I, O>(Codec<I> incoming, Codec<O> outgoing, int largestFrame) {
  /** Both ends of a link must agree on this. Raise it when any message changes its shape. */
  public static final int PROTOCOL_VERSION = 2;

  public Wire<O, I> otherEnd() {
    return new Wire<>(/* incoming= */ outgoing, /* outgoing= */ incoming, largestFrame);
  }
}
