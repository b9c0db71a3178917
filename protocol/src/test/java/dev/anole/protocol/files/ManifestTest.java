package dev.anole.protocol.files;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestTest {
  private static Entry file(String path) {
    return new Entry(path, Entry.Kind.FILE, 1, 0, 0, "");
  }

  private static Entry link(String path, String target) {
    return new Entry(path, Entry.Kind.LINK, 0, 0, 0, target);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/etc/passwd", "../up", "a/../../up", "a//b", "a/", "./a"})
  void aPathStaysInItsFolder(String path) {
    assertThatThrownBy(() -> new Manifest(List.of(file(path))))
        .hasMessageContaining("not a plain path");
  }

  @Test
  void nothingIsWrittenThroughALinkWhicheverComesFirst() {
    assertThatThrownBy(() -> new Manifest(List.of(link("a", "b"), file("a/c"))))
        .hasMessage("a/c is inside a, which is no folder");
    assertThatThrownBy(() -> new Manifest(List.of(file("a/c"), link("a", "b"))))
        .hasMessage("two files are named a");
  }

  @ParameterizedTest
  @CsvSource({"a,/etc", "a,..", "a/b,../..", "a,b/../..", "c,a/up/.."})
  void aLinkMustNotLeadOutside(String path, String target) {
    Manifest manifest = new Manifest(List.of(link(path, target)));
    assertThatThrownBy(manifest::requireLinksInside).hasMessageContaining("outside its folder");
  }

  @ParameterizedTest
  @CsvSource({"a,b", "a/b,..", "a/b/c,../../d/e", "a/b,./../c"})
  void aLinkMayLeadAnywhereInside(String path, String target) {
    org.assertj.core.api.Assertions.assertThatNoException()
        .isThrownBy(new Manifest(List.of(link(path, target)))::requireLinksInside);
  }
}
