package dev.anole.protocol.door;

import dev.anole.protocol.link.Bytes;

/**
 * A piece of standard input.
 *
 * @param id random, so that a piece that is sent again after a lost connection counts once
 * @param last whether the input ends with it
 * @param typed whether a person is at a terminal, and so must see a prompt that ends no line
 */
public record Input(long id, Bytes data, boolean last, boolean typed) {
  public static final int LARGEST = 256 << 10;

  public Input {
    if (data.size() > LARGEST) {
      throw new IllegalArgumentException("a piece of input is too large");
    }
  }
}
