package dev.anole.eclipse.launch.links;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourceLocationTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '§',
      textBlock =
          """
          ./my solver.c:12:5: error: expected ';'                     | ./my solver.c       | 12
          src/my solver.cpp:7:1: warning: unused                      | src/my solver.cpp   | 7
          heat.c:3: error: old compiler                               | heat.c              | 3
          In file included from ./a b/main.c:2:                       | ./a b/main.c        | 2
          §                 from inc/x y.h:40,§                       | inc/x y.h           | 40
          ./wave 1.F90:4:10:                                          | ./wave 1.F90        | 4
          At line 9 of file ./wave 1.f90 (unit = 10, file = 'a.c')    | ./wave 1.f90        | 9
          §  File "/anole/job/./my ring.py", line 3, in <module>§     | /anole/job/./my ring.py | 3
          /usr/bin/ld: /anole/job/./a b.c:5: undefined reference to x | /anole/job/./a b.c  | 5
          §  collect at deadlock.c:11§                                | deadlock.c          | 11
          heat: heat.c:88: main: Assertion failed.                    | heat.c              | 88
          check failed (grid.c++:6)                                   | grid.c++            | 6
          anole: job.yaml:4:3: warning: unknown                       | job.yaml            | 4
          """)
  void itFindsWhatToolsPrint(String text, String path, int line) {
    assertThat(SourceLocation.in(text))
        .singleElement()
        .satisfies(
            found -> {
              assertThat(found.path()).isEqualTo(path);
              assertThat(found.line()).isEqualTo(line);
              assertThat(text.substring(found.start(), found.end())).startsWith(path);
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "listening on example.com:8080 at 12:30:01",
        "/usr/include/stdio.h:356:12: note: declared here",
        "  File \"/opt/conda/lib/python3.12/json/decoder.py\", line 3, in raw_decode",
        "  File \"<frozen runpy>\", line 88, in _run_code",
        ".c:1"
      })
  void itLeavesTheRestAlone(String text) {
    assertThat(SourceLocation.in(text)).isEmpty();
  }
}
