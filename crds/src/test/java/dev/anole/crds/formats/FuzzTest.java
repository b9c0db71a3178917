package dev.anole.crds.formats;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.crds.JobPlans;
import dev.anole.crds.formats.classad.Builtin;
import dev.anole.crds.formats.jdl.Vocabulary;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * No text makes a reader throw, and what it accepts is a valid job. For a long run, add {@code
 * -Dfuzz.rounds=1000000 -Dfuzz.seed=2}.
 */
class FuzzTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 3000);

  private static final List<String> JDL =
      List.of(
          """
          JobType = "MPICH"; CpuNumber = 16; Executable = "w.sh"; Arguments = "a 'b c' LAM";
          InputSandbox = {"w.sh", "*.c"}; StdOutput = "o"; OutputSandbox = {"o"}; // comment
          Environment = {"A=$B:c"}; UserTags = [ a = "b" ]; Rank = -other.GlueCEStateFreeCPUs;
          Requirements = Member("OPENMPI", other.GlueHostApplicationSoftwareRunTimeEnvironment)
            && RegExp("(a|k){1,3}.*", other.GlueCEUniqueID);
          """,
          "[ JobType = \"Parametric\"; Parameters = 3; ParameterStep = 1; HostNumber = 2; Executable = \"/_PARAM_\" ]",
          """
          [ Type = "dag"; Nodes = [ a = [ File = "x.jdl" ]; b = [ Description = [ Executable = "/b" ] ];
            c = [ Executable = "/c"; WholeNodes = true ]; Dependencies = {{a, {b, c}}, {b, c}} ] ]
          """);
  private static final String YAML =
      """
      apiVersion: mpi.anole.dev/v1
      kind: MPIJob
      metadata: {name: heat, labels: &l {a: b}}
      spec:
        image: "heat"
        workers: 2
        deadline: 1h
        resources: {limits: {cpu: 500m}}
        sandbox: {files: [{path: a, base64: AA==}, {path: '*.c'}]}
        template:
          metadata:
            labels:
              <<: *l
          spec:
            containers:
              - name: c
        script: |
          mpirun heat
      """;
  private static final List<String> PIECES =
      List.of(
          ("[ ] { } ( ) ; , = \" ' \\ . : ? - ! # // /* */ \n \t \r * & *l &l | > --- ~ << !!str 0 -1 1e99"
                  + " 99999999999999999999 null undefined root other Nodes File \0 \u0085 \uD83D é 𝛑 \\x \\U \\400")
              .split(" ", -1));
  private static final List<String> ATOMS =
      List.of(
          ("0 1 -1 2.5 1e308 4.9e-324 9223372036854775807 true false undefined error \"\" \"a\" \"(\" \"(a*)*b\""
                  + " \"_PARAM_\" a b root self other target {} other.NodeLabels other.GlueCEUniqueID")
              .split(" ", -1));
  private static final List<String> OPERATORS =
      List.of("+ - * / % << >> >>> < <= > >= == != is isnt & ^ | && ||".split(" ", -1));

  private final RandomGenerator random = new SplittableRandom(Long.getLong("fuzz.seed", 1));

  @Test
  void damagedJdl() {
    for (int i = 0; i < ROUNDS; i++) {
      check("job.jdl", damage(pick(JDL)));
    }
  }

  @Test
  void damagedManifests() {
    for (int i = 0; i < ROUNDS; i++) {
      check("job.yaml", damage(YAML));
    }
  }

  @Test
  void anyExpressionInAnyAttribute() {
    for (int i = 0; i < ROUNDS; i++) {
      String attribute =
          random.nextBoolean()
              ? pick(List.of("Requirements", "Rank"))
              : pick(Vocabulary.attributes());
      String text =
          "Executable = \"/x\"; a = %s; b = %s; %s = %s"
              .formatted(expression(2), expression(2), attribute, expression(4));
      assertThat(Examples.errors(check("job.jdl", text)))
          .as(text)
          .noneMatch(error -> error.contains("not expected"));
    }
  }

  private Reading check(String name, String text) {
    try {
      Reading reading =
          JobFiles.read(
              text,
              Path.of("absent", name),
              random.nextBoolean() ? Examples.OFFLINE : Examples.ON_SITE);
      assertThat(reading.valid() || reading.jobs().isEmpty()).isTrue();
      for (ReadJob job : reading.jobs()) {
        assertThat(Names.isJobName(JobPlans.of(job.job()).name())).isTrue();
      }
      return reading;
    } catch (RuntimeException | AssertionError | StackOverflowError e) {
      throw new AssertionError("for this text:\n" + text, e);
    }
  }

  private String damage(String original) {
    StringBuilder text = new StringBuilder(original);
    for (int edits = random.nextInt(1, 4); edits > 0 && !text.isEmpty(); edits--) {
      int at = random.nextInt(text.length());
      int end = Math.min(text.length(), at + random.nextInt(12));
      switch (random.nextInt(4)) {
        case 0 -> text.delete(at, end);
        case 1 -> text.insert(at, pick(PIECES));
        case 2 -> text.replace(at, end, pick(PIECES));
        default -> text.insert(random.nextInt(text.length()), text.substring(at, end));
      }
    }
    return text.toString();
  }

  private String expression(int depth) {
    Supplier<String> part = () -> expression(depth - 1);
    return switch (depth == 0 ? 0 : random.nextInt(10)) {
      case 0, 1 -> pick(ATOMS);
      case 2, 3 -> "(" + part.get() + " " + pick(OPERATORS) + " " + part.get() + ")";
      case 4 -> pick(List.of("-", "!", "~", "+")) + part.get();
      case 5 -> part.get() + " ? " + part.get() + " : " + part.get();
      case 6 -> "{" + part.get() + ", " + part.get() + "}";
      case 7 -> "[ a = " + part.get() + " ]" + pick(List.of("", ".a", ".b"));
      case 8 -> "(" + part.get() + ")[" + part.get() + "]";
      default -> {
        Builtin function = pick(List.of(Builtin.values()));
        yield Stream.generate(part)
            .limit(function.usage().split(",", -1).length)
            .collect(joining(", ", function.spelling() + "(", ")"));
      }
    };
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
