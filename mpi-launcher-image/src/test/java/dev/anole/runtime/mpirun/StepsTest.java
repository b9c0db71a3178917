package dev.anole.runtime.mpirun;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.anole.runtime.model.App;
import dev.anole.runtime.model.StepSpec;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From mpirun's words to a step, in a job of three workers with two slots each. */
class StepsTest {
  private static final Caller CALLER =
      new Caller(Map.of("ANOLE_HOSTS", "a:2,b:2,c:2", "PWD", "/job", "KEPT", "1"));

  private String hostFile = "";

  private StepSpec step(String line) throws Refusal {
    return step(List.of(line.split(" ", -1)));
  }

  private StepSpec step(List<String> words) throws Refusal {
    return Steps.of(CommandLine.parse(words), CALLER, path -> hostFile);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          p                                       | 0 | 0 | false | false
          -n 4 p                                  | 4 | 0 | false | false
          --np=4 -- p                             | 4 | 0 | false | false
          -np 9 -oversubscribe p                  | 9 | 0 | false | true
          -N 1 p                                  | 3 | 1 | false | false
          -pernode p                              | 3 | 1 | false | false
          -ppn 2 -n 5 p                           | 5 | 2 | false | false
          --map-by ppr:1:node p                   | 3 | 1 | false | false
          --map-by node:OVERSUBSCRIBE -n 8 p      | 8 | 0 | true  | true
          --map-by :oversubscribe -n 8 p          | 8 | 0 | false | true
          --allow-run-as-root --bind-to none p    | 0 | 0 | false | false
          -H a,b p                                | 2 | 1 | false | false
          -H localhost:2 p                        | 2 | 2 | false | false
          -H a,a,b p                              | 3 | 2 | false | false
          -hosts a,b p                            | 4 | 2 | false | false
          -H a,b -n 4 --oversubscribe p           | 4 | 2 | false | true
          """)
  void placesRanks(String line, int size, int perWorker, boolean roundRobin, boolean oversubscribe)
      throws Refusal {
    StepSpec step = step(line);
    assertThat(step).isEqualTo(new StepSpec(step.apps(), perWorker, roundRobin, oversubscribe));
    assertThat(step.apps()).extracting(App::size).containsExactly(size);
    assertThat(step.apps().getFirst().command()).containsExactly("p");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a\nb\nc\n",
        "a:2\r\nb:2\r\nc:2",
        "# ours\na slots=2 max_slots=4\n\nb slots=2 # too\nc 2\n",
        "a\na\nb\nb\nc\nc\n"
      })
  void readsTheHostFilesOfBothLibraries(String text) throws Refusal {
    hostFile = text;
    assertThat(step("-machinefile hosts p")).isEqualTo(step("-N 2 p"));
  }

  @Test
  void namesTheLineOfABadHostFile() {
    hostFile = "a\nb cores=2\n";
    assertThatThrownBy(() -> step("-f hosts p")).hasMessageStartingWith("hosts:2: 'b cores=2'");
  }

  @Test
  void eachProgramHasItsOwnSizeFolderAndVariables() throws Refusal {
    List<App> apps =
        step("-x A=1=2 --mca pml ob1 -n 1 -env B 2 -wdir in p -n 3 : -genv C=3 -x D=4 -wdir /o q")
            .apps();
    assertThat(apps)
        .extracting(App::command)
        .containsExactly(List.of("p", "-n", "3"), List.of("q"));
    assertThat(apps).extracting(App::size).containsExactly(1, 0);
    assertThat(apps).extracting(App::directory).containsExactly("/job/in", "/o");
    assertThat(apps.getFirst().environment())
        .contains("KEPT=1", "A=1=2", "OMPI_MCA_pml=ob1", "B=2", "C=3")
        .doesNotContain("D=4");
    assertThat(apps.getLast().environment()).contains("A=1=2", "C=3", "D=4").doesNotContain("B=2");
  }

  @Test
  void aProgramWithNoNumberTakesWhatIsLeft() throws Refusal {
    assertThat(step("-N 2 -n 1 p : q").apps()).extracting(App::size).containsExactly(1, 5);
  }

  @Test
  void argumentsStayText() throws Refusal {
    List<String> command = List.of("my program", "", "$(date)", "--help", "é");
    assertThat(step(command).apps().getFirst().command()).isEqualTo(command);
  }

  @Test
  void saysWhichFlagsItLetsPassWithoutEffect() throws Refusal {
    assertThat(CommandLine.parse(List.of("--bind-to", "core", "p")).notes)
        .containsExactly("--bind-to core has no effect: ranks are not bound to cores");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          --oversubscibe p           | did you mean --oversubscribe?
          --hostfle h p              | did you mean --hostfile?
          --xterm 0 p                | --xterm is not a flag of Anole's mpirun; `mpirun --help`
          --tag-output p             | anole logs --rank
          -n                         | -n needs N
          -n 0 p                     | -n needs a number from 1 to 1000000, not '0'
          -np many p                 | not 'many'
          -n 99999999999 p           | needs a number
          -n 2                       | no program
          -n 2 p :                   | no program
          p : q                      | all but one need -n
          --oversubscribe=1 p        | takes no value
          --mca pml                  | --mca needs KEY VALUE
          --map-by ppr:2:socket p    | use slot, node or ppr:N:node
          --map-by slot:PE=2 p       | is not supported
          -N 1 -n 4 p                | 4 ranks do not fit into the 3 places
          -N 1 -n 3 p : q            | no slot is left for q
          -H node17 p                | cannot place ranks on node17
          -H b p                     | in their order (a,b,c)
          -H a:1,b:2 p               | only the last host may differ
          -H a,b --map-by node p     | only some
          -H a -n 1 p : -H b q       | only once
          -f empty p                 | empty names no host
          """)
  void refusesWithTheCause(String line, String cause) {
    assertThatThrownBy(() -> step(line)).isInstanceOf(Refusal.class).hasMessageContaining(cause);
  }

  @Test
  void anyWordsGiveAStepOrARefusal() {
    String[] vocabulary =
        "-n -N -H -x -env --mca --map-by -wdir -f : -- - = -n= 1 7 1000000 a a:0 , ppr ppr: p "
            .split(" ", -1);
    Random random = new Random(1);
    int steps = 0;
    for (int i = 0; i < 5000; i++) {
      List<String> words =
          random
              .ints(random.nextInt(7), 0, vocabulary.length)
              .mapToObj(n -> vocabulary[n])
              .toList();
      try {
        assertThat(step(words).apps()).isNotEmpty();
        steps++;
      } catch (Refusal refusal) {
        assertThat(refusal.getMessage()).isNotBlank();
      }
    }
    assertThat(steps).isPositive();
  }
}
