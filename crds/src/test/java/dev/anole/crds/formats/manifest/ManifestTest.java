package dev.anole.crds.formats.manifest;

import static dev.anole.crds.formats.Examples.errors;
import static dev.anole.crds.formats.Examples.jobs;
import static dev.anole.crds.formats.Examples.said;
import static dev.anole.crds.formats.Examples.spec;
import static dev.anole.crds.formats.Examples.yaml;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobSpec;
import dev.anole.crds.Site;
import dev.anole.crds.formats.Diagnostic;
import dev.anole.crds.formats.Examples;
import dev.anole.crds.formats.Findings;
import dev.anole.crds.formats.JobFiles;
import dev.anole.crds.formats.Place;
import dev.anole.crds.formats.ReadJob;
import dev.anole.crds.formats.ReadOptions;
import dev.anole.crds.formats.Reading;
import dev.anole.crds.formats.Remedy;
import dev.anole.crds.formats.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManifestTest {
  private static final String HEAT =
      """
      apiVersion: mpi.anole.dev/v1
      kind: MPIJob
      metadata:
        name: heat
      spec:
        image: heat
        command: [heat]
        workers: 2
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          maxWorker: 3              | 9:3: error: unknown field "maxWorker" in spec; did you mean maxWorkers?
          slots: 3                  | 9:3: error: unknown field "slots" in spec; did you mean slotsPerWorker?
          pre: make                 | 9:3: error: unknown field "pre" in spec; it belongs in spec.hooks
          workers: 3                | 9:3: error: duplicate field "workers"; it is also on line 8
          recovery: spawn           | 9:13: error: spec.recovery must be one of None, Restart, Spawn, but is "spawn"; did you mean Spawn?
          spares: -1                | 9:11: error: spec.spares must be at least 0, not -1
          spares: "1"               | 9:11: error: spec.spares must be a whole number, but is the string "1"
          ranks: 3000000000         | 9:10: error: 3000000000 is too large for this field
          ranks: 3                  | 9:3: error: ranks must be
          deadline: 2 days          | 9:13: error: spec.deadline must be a duration such as 30s
          workerLease: 10ms         | 9:3: error: workerLease must be at least 1s
          env: [{name: A, value: no}] | 9:26: error: spec.env[0].value must be a string, but is no; put it in quotes
          env: {A: b}               | 9:8: error: spec.env must be a list
          resources: {limits: {cpu: 0.5}} | 9:29: error: spec.resources.limits.cpu must be a whole number or a string, but is 0.5; put it in quotes
          resources: {limits: {memory: 4GB}} | 9:32: error: spec.resources.limits.memory must be a quantity such as
          template: {spec: {containers: [{volumeMount: []}]}} | 9:35: error: unknown field "volumeMount" in spec.template.spec.containers[0]; did you mean volumeMounts?
          script: make              | error: set command or script, not both
          output: {files: [a, ../b]} | 9:23: error: the output "../b" must name files inside
          sandbox: {files: [{text: a}]} | 9:21: error: spec.sandbox.files[0].path is required
          store: {claimName: a, size: 1Gi} | 9:3: error: store.storageClassName and store.size do not go with
          after: [heat]             | 4:3: error: the dependencies form a cycle: heat waits for heat
          workingDir: a: b          | 9:16: error: this is not valid YAML: a colon is not expected here
          workingDir: *.c           | 9:16: error: this is not valid YAML: a value that starts with * must be in quotes
          """)
  void anErrorHasItsPlaceAndItsCause(String line, String error) {
    assertThat(said(yaml(HEAT + "  " + line))).singleElement().asString().contains(error);
  }

  @Test
  void aMisspeltFieldIsNotAlsoReportedAsMissing() {
    Reading reading = yaml(HEAT.replace("workers", "wrokers"));
    assertThat(reading.diagnostics())
        .containsExactly(
            new Diagnostic(
                Diagnostic.Severity.ERROR,
                new Place(Path.of("job.yaml"), 8, 3, 7),
                "unknown field \"wrokers\" in spec",
                "workers",
                new Remedy.Remove()));
  }

  @Test
  void theNameAndTheImageAreChecked() {
    assertThat(errors(yaml(HEAT.replace("name: heat", "name: My_Heat.2"))).getFirst())
        .endsWith("did you mean my-heat-2?");
    assertThat(errors(yaml(HEAT.replace("image: heat", "image:"))).getFirst())
        .contains("5:1: error: set spec.image");
    assertThat(
            jobs(yaml(HEAT.replace("name: heat", "generateName: heat-")))
                .getFirst()
                .getMetadata()
                .getName())
        .matches("heat-\\w{5}");
  }

  @Test
  void severalDocumentsAreSortedByWhatTheyWaitFor() {
    Reading reading =
        yaml(
            "---\n# nothing\n---\n"
                + HEAT
                + "  after: [mesh]\n...\n---\napiVersion: v1\nkind: ConfigMap\n---\n"
                + HEAT.replace("name: heat", "name: mesh")
                + "---\n");
    assertThat(reading.jobs()).extracting(ReadJob::name).containsExactly("mesh", "heat");
    assertThat(said(reading))
        .singleElement()
        .asString()
        .contains("16:7: warning: a \"ConfigMap\" is not an MPIJob");
    assertThat(errors(yaml(HEAT + "---\n" + HEAT)).getFirst())
        .contains("the job on line 4 is also named heat");
    assertThat(errors(yaml("# nothing\n")))
        .containsExactly("job.yaml: error: the file has no MPIJob");
  }

  @Test
  void otherKindsOfMpiJobAreNamed() {
    assertThat(errors(yaml(HEAT.replace("mpi.anole.dev/v1", "kubeflow.org/v2beta1"))).getFirst())
        .contains("not supported yet");
    assertThat(errors(yaml(HEAT.replace("MPIJob", "MpiJob"))).getFirst())
        .endsWith("did you mean MPIJob?");
  }

  @Test
  void whatKubectlPrintsIsReadAsANewJob() {
    MpiJob job =
        jobs(yaml(
                """
                    {"kind": "List", "items": [{"apiVersion": "mpi.anole.dev/v1", "kind": "MPIJob",
                    \t"metadata": {"name": "a", "uid": "u", "resourceVersion": "7"}, "status": {"phase": "Failed"},
                    \t"spec": {"image": "a\\/b", "command": ["c"], "workers": 2.0, "spares": null}}]}
                    """))
            .getFirst();
    assertThat(Examples.JSON.asJson(job))
        .contains("\"metadata\":{\"name\":\"a\"}", "\"image\":\"a/b\"", "\"workers\":2")
        .doesNotContain("status");
  }

  @Test
  void aliasesAndMergesAreFollowed() {
    MpiJobSpec spec =
        spec(
            yaml(
                HEAT
                    + "  resources: {limits: &all {cpu: 1, memory: 1Gi}, requests: {cpu: 0x2, <<: *all}}"));
    assertThat(spec.resources().getRequests()).hasToString("{cpu=2, memory=1Gi}");
  }

  @Test
  void aTabInABlockOfTextStays() {
    String manifest = HEAT + "  hooks:\n    pre: |\n      all:\n      \tcc a.c\n";
    for (String form :
        List.of(
            manifest, manifest.replace("  ", "\t"), manifest.replace("workers: ", "workers:\t"))) {
      assertThat(spec(yaml(form)).hooks().pre()).isEqualTo("all:\n\tcc a.c\n");
    }
  }

  @Test
  void aNoBreakSpaceIsNamed() {
    assertThat(errors(yaml(HEAT.replace("image: ", "image:\u00A0"))).getFirst())
        .contains("6:9: error: this is a no-break space");
  }

  @Test
  void tabsMixedWithSpacesAreReadOnlyIfTheirWidthIsPlain() {
    Reading plain = yaml(HEAT.replace("  ", "    ").replace("    workers", "\tworkers"));
    assertThat(spec(plain)).isEqualTo(spec(yaml(HEAT)));
    assertThat(said(plain)).singleElement().asString().endsWith("a tab is taken as 4 spaces");
    assertThat(errors(yaml(HEAT + "  launcher:\n\tresources: {}\n")).getFirst())
        .contains("10:1: error: this line is indented with a tab and line 4 with spaces");
  }

  @Test
  void nestingAndAliasesAreBounded() {
    assertThat(errors(yaml("a: " + "[".repeat(100_000))).getFirst())
        .contains("more than 50 levels deep");
    String bomb =
        IntStream.range(1, 40)
            .mapToObj(i -> "a%d: &a%1$d [*a%d, *a%2$d]\n".formatted(i, i - 1))
            .collect(joining("", "a0: &a0 x\n", ""));
    assertThat(errors(yaml(bomb)).getFirst()).contains("with its aliases written out");
  }

  @Test
  void everyFieldOfTheSchemaIsBoundAsJacksonBindsIt() {
    String json = Examples.JSON.asJson(example(Schema.ofJob().fields().get("spec")));
    Node spec =
        YamlDocuments.of(Source.of(Path.of("spec.json"), json), new Findings(true)).getFirst();
    assertThat(Binder.bind(spec, MpiJobSpec.class))
        .isEqualTo(Examples.JSON.unmarshal(json, MpiJobSpec.class));
  }

  private static Object example(Schema schema) {
    Map<String, Object> fields = new LinkedHashMap<>();
    schema.fields().forEach((name, field) -> fields.put(name, example(field)));
    return switch (schema.type()) {
      case "object" -> schema.element() == null ? fields : Map.of("key", example(schema.element()));
      case "array" -> List.of(example(schema.element()));
      case "string" -> schema.allowed().isEmpty() ? "text" : schema.allowed().getLast();
      case "boolean" -> true;
      default -> 7;
    };
  }

  @Test
  void theExamplesAreValid() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("../examples"))) {
      assertThat(files.filter(file -> file.toString().matches(".*[.](yaml|jdl)")))
          .isNotEmpty()
          .allSatisfy(
              file ->
                  assertThat(errors(JobFiles.read(file, ReadOptions.of(Site.DEFAULT)))).isEmpty());
    }
  }
}
