package dev.anole.protocol.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilePatternTest {
  @ParameterizedTest
  @CsvSource({
    "a.dat, a.dat, true",
    "./a.dat, a.dat, true",
    "*.dat, a.dat, true",
    "*.dat, sub/a.dat, false",
    "**/*.dat, a.dat, true",
    "**/*.dat, x/y/a.dat, true",
    "**, x/y, true",
    "results, results/x/y, true",
    "results/, results/x, true",
    "results, results2, false",
    "a?c, abc, true",
    "a?c, ac, false",
    "[a], [a], true",
    "[a], a, false",
    "$(x) y, $(x) y, true",
    "a*b*c, aXbXbXc, true",
    "a*b, aXbX, false"
  })
  void matches(String pattern, String path, boolean expected) {
    assertThat(FilePattern.of(pattern).matches(path)).isEqualTo(expected);
  }

  @Test
  void leadsOnlyIntoFoldersThatCanMatch() {
    assertThat(FilePattern.of("out/*/a").mayMatchIn("out/1")).isTrue();
    assertThat(FilePattern.of("out/*/a").mayMatchIn("in")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/tmp/a", "../a", "a/../../b"})
  void staysInside(String pattern) {
    assertThatThrownBy(() -> FilePattern.of(pattern))
        .hasMessageContaining("inside the job's folder");
  }

  @Test
  @Timeout(60)
  void manyWildcardsDoNotExplode() {
    assertThat(
            FilePattern.of("**/".repeat(100) + "*a".repeat(100) + "b")
                .matches("a/".repeat(100) + "a".repeat(250)))
        .isFalse();
  }
}
