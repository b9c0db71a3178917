package dev.anole.runtime.model;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class WorldIdTest {
  @Property(seed = "1", tries = 200)
  void aNamespaceNamesItsWorldWithAJobNumberOfSixteenBits(
      @ForAll @IntRange(min = 1, max = 600_000_000) int number) {
    WorldId id = new WorldId(3, 2, number);
    assertThat(WorldId.ofNamespace(id.namespace())).isEqualTo(id);
    assertThat(Integer.parseInt(id.namespace().substring(id.namespace().indexOf('@') + 1)))
        .isLessThan(1 << 16);
  }
}
