package dev.anole.protocol.link;

/**
 * What one end of a link receives and sends.
 *
 * @param largestFrame in bytes; a longer frame ends the link
 */
public record Wire<I, O>(int version, Codec<I> incoming, Codec<O> outgoing, int largestFrame) {
  /** The version of all links inside a job. Raise it when any message changes its shape. */
  public static final int PROTOCOL_VERSION = 3;

  public static <I, O> Wire<I, O> of(Class<I> incoming, Class<O> outgoing, int largestFrame) {
    return new Wire<>(PROTOCOL_VERSION, new Codec<>(incoming), new Codec<>(outgoing), largestFrame);
  }

  public Wire<O, I> otherEnd() {
    return new Wire<>(version, /* incoming= */ outgoing, /* outgoing= */ incoming, largestFrame);
  }
}
