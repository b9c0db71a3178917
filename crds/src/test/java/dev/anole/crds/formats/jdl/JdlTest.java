package dev.anole.crds.formats.jdl;

import static dev.anole.crds.formats.Examples.OFFLINE;
import static dev.anole.crds.formats.Examples.jdl;
import static dev.anole.crds.formats.Examples.jobs;
import static dev.anole.crds.formats.Examples.said;
import static dev.anole.crds.formats.Examples.spec;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.crds.JobLabels;
import dev.anole.crds.JobPlans;
import dev.anole.crds.MpiJob;
import dev.anole.crds.MpiJobSpec;
import dev.anole.crds.OutputSpec;
import dev.anole.crds.Site;
import dev.anole.crds.formats.Examples;
import dev.anole.crds.formats.JobFiles;
import dev.anole.crds.formats.ReadJob;
import dev.anole.crds.formats.ReadOptions;
import dev.anole.crds.formats.Reading;
import dev.anole.protocol.plan.JobPlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JdlTest {
  private static final String TRUE = "Executable = \"/bin/true\";\n";

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          '',                                   1, 1, 1
          NodeNumber = 2,                       2, 1, 2
          cpunumber = 16,                       4, 4, 16
          CpuNumber = 17,                       5, 4, 17
          CpuNumber = 256,                      32, 8, 256
          CpuNumber = 8; NodeNumber = 2,        4, 2, 8
          CpuNumber = 16; SMPGranularity = 8,   2, 8, 16
          CpuNumber = 10; SMPGranularity = 3,   2, 5, 10
          SMPGranularity = 4,                   1, 4, 4
          CpuNumber = 5; HostNumber = 2,        2, 3, 5
          WholeNodes = true; HostNumber = 2; SMPGranularity = 8, 2, 8, 16
          """)
  void slotsBecomeWorkers(String attributes, int workers, int slots, int ranks) {
    MpiJob job = jobs(jdl(TRUE + attributes, OFFLINE)).getFirst();
    JobPlan plan = JobPlans.of(job);
    assertThat(
            List.of(
                plan.pools().getFirst().workers(), plan.pools().getFirst().slots(), plan.ranks()))
        .containsExactly(workers, slots, ranks);
    assertThat(job.getSpec().resources()).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ShallowRewtryCount = 1      | 2:1: warning: unknown attribute "ShallowRewtryCount"; did you mean ShallowRetryCount?
          executable = "/bin/false"   | 2:1: warning: executable is also set on line 1; the last one counts
          VirtualOrganisation = "lab" | 2:1: note: VirtualOrganisation is ignored
          Rank = other.GlueCEStateFreeCPU | 2:14: warning: no resource has the attribute "GlueCEStateFreeCPU"; did you mean GlueCEStateFreeCPUs?
          JobType = "Parametrc"       | 2:11: error: JobType must be one of Normal, MPICH, Parametric, Interactive, but is "Parametrc"; did you mean "Parametric"?
          CpuNumber = 0               | 2:13: error: CpuNumber must be at least 1, not 0
          CpuNumber = "4"             | 2:13: error: CpuNumber must be a whole number, but is the string "4"
          CpuNumber = CpuNumber       | 2:13: error: CpuNumber must be a whole number, but is an error (CpuNumber refers to itself)
          HostNumber = 2; SMPGranularity = 2 | 2:14: error: HostNumber goes with SMPGranularity only if WholeNodes is true
          ShallowRetryCount = -2      | 2:21: error: ShallowRetryCount must be at least -1
          Prologue = "bin/a.sh"       | 2:12: error: Prologue must be an absolute path, or the name alone of a file in InputSandbox; did you mean "a.sh"?
          StdInput = "in"             | 2:12: error: StdInput is "in", which is neither in InputSandbox nor an absolute path
          StdOutput = "out"           | 2:13: warning: "out" is not in OutputSandbox
          Arguments = "it's"          | 2:13: error: the quote ' in these arguments is never closed
          Arguments = "'$a' >b"       | 2:13: warning: > goes to the program as text
          Environment = {"A=1", "B"}  | 2:23: error: each item of Environment is "NAME=value", not "B"
          InputSandbox = "gsiftp://se/a" | 2:16: error: "gsiftp://se/a" is on remote storage
          OutputSandbox = {"../a"}    | 2:18: error: the output "../a" must name files inside
          OutputSandbox = {""}        | 2:18: warning: an empty name in OutputSandbox is passed over
          OutputSandboxBaseDestURI = "gsiftp://se/a" | 2:28: error: Anole cannot send output to
          UserTags = [ who = "a b!" ] | 2:14: warning: as a Kubernetes label, this tag becomes who=a-b
          Parameters = 3              | 2:1: warning: Parameters needs JobType = "Parametric"
          JobType = "parametric"; Parameters = 3; ParameterStep = 0 | error: ParameterStep must be at least 1
          JobType = "parametric"; Parameters = 2000000000 | error: a file may describe at most 1000 jobs
          JobType = "parametric"; Parameters = {} | error: Parameters gives no job
          """)
  void saysWhatIsWrongAndWhere(String attributes, String expected) {
    assertThat(said(jdl(TRUE + attributes, OFFLINE))).singleElement().asString().contains(expected);
  }

  @Test
  void attributesBecomeFields() {
    Reading reading =
        JobFiles.read(
            TRUE
                + "cores = 2; CpuNumber = cores * 2; RetryCount = 3; UserTags = [ run = 7 ];"
                + "JobType = \"interactive\"; OutputSandbox = \"*.dat\"",
            Path.of("My Job.v2.JDL"),
            OFFLINE);
    assertThat(said(reading)).isEmpty();
    assertThat(jobs(reading).getFirst().getMetadata().getName()).isEqualTo("my-job-v2");
    assertThat(jobs(reading).getFirst().getMetadata().getLabels()).isEqualTo(Map.of("run", "7"));
    assertThat(spec(reading))
        .extracting(
            MpiJobSpec::workers, MpiJobSpec::failureLimit, MpiJobSpec::stdin, MpiJobSpec::output)
        .containsExactly(2, 3, true, new OutputSpec(List.of("*.dat")));
  }

  @Test
  void aParametricJobIsOneJobForEachParameter() {
    String head = "JobType = \"Parametric\"; Executable = \"/bin/echo\"; Arguments = \"x_PARAM_\";";
    List<MpiJob> listed =
        jobs(jdl(head + "Parameters = {test, 007, -0.50, \"A_b\", \"a.b\", \"$(id)\"}", OFFLINE));
    assertThat(listed)
        .extracting(job -> job.getMetadata().getName())
        .containsExactly("job-test", "job-007", "job-0-50", "job-a-b", "job-a-b-2", "job-id");
    assertThat(listed)
        .allMatch(job -> job.getMetadata().getLabels().get(JobLabels.GROUP).equals("job"));
    assertThat(listed.getLast().getSpec().script()).endsWith("/bin/echo 'x$(id)'\n");
    assertThat(
            jdl(
                    head + "Parameters = 7; ParameterStart = 1; ParameterStep = 3",
                    OFFLINE.named("sweep"))
                .jobs())
        .extracting(ReadJob::name)
        .containsExactly("sweep-1", "sweep-4");
  }

  @Test
  void nodesTakeWhatTheyLackFromTheTop() {
    List<MpiJob> nodes =
        jobs(
            jdl(
                """
                [ Nodes = { [ NodeName = "First"; Executable = "/a"; RetryCount = 1; UserTags = [ b = 2 ] ],
                            [ Executable = "/b"; Requirements = true ] };
                  Type = "collection"; DefaultNodeRetryCount = 17; UserTags = [ a = 1 ];
                  Requirements = Member("MPICH2", other.GlueHostApplicationSoftwareRunTimeEnvironment) ]
                """,
                OFFLINE));
    assertThat(nodes)
        .extracting(
            job ->
                job.getMetadata().getName()
                    + " "
                    + job.getSpec().image()
                    + " "
                    + job.getSpec().failureLimit())
        .containsExactly(
            "job-first anole/toolchain-mpich:dev 1", "job-node1 anole/toolchain:dev 17");
    assertThat(nodes.getFirst().getMetadata().getLabels())
        .containsOnlyKeys("a", "b", JobLabels.GROUP);
  }

  @Test
  void theListsOfAllJobsAreBounded() {
    String sweep =
        "JobType = \"parametric\"; Parameters = 1000; InputSandbox = {"
            + "\"_PARAM_\",".repeat(5000)
            + "}";
    assertThat(Examples.errors(jdl(TRUE + sweep, OFFLINE)))
        .singleElement()
        .asString()
        .contains("larger than 16 MiB");
  }

  @Test
  void severalAdsAreACollection() {
    assertThat(jobs(jdl("[" + TRUE + "];\n[" + TRUE + "]", OFFLINE))).hasSize(2);
  }

  @Test
  void theEdgesOfADagBecomeAfter(@TempDir Path folder) throws IOException {
    String dag =
        """
        Type = "DAG"; InputSandbox = {"node.jdl"};
        Nodes = [ last = [ File = "node.jdl" ]; a = [ File = "node.jdl" ];
                  b = [ Description = [ Executable = "/b"; InputSandbox = root.InputSandbox[0] ] ];
                  Dependencies = { {{A, b}, last} } ];
        Dependencies = { {a, "b"} };
        """;
    ReadOptions submitting = ReadOptions.of(Site.DEFAULT);
    assertThat(Examples.errors(JobFiles.read(dag, folder.resolve("dag.jdl"), submitting)))
        .anyMatch(
            error -> error.contains("2:27: error: the node's file \"node.jdl\" does not exist"));
    Files.writeString(folder.resolve("node.jdl"), TRUE);
    Reading reading = JobFiles.read(dag, folder.resolve("dag.jdl"), submitting);
    assertThat(said(reading)).isEmpty();
    assertThat(reading.jobs())
        .extracting(
            job -> job.name() + " " + job.job().getSpec().after() + " " + job.files().size())
        .containsExactly("dag-a null 1", "dag-b [dag-a] 1", "dag-last [dag-a, dag-b] 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ]; Dependencies = {{one, two}, {two, one}} | cycle: one waits for two waits for one
          ]; Dependencies = {{one, tow}}             | there is no node "tow"; did you mean two?
          ]; Dependencies = {{one, two, one}}        | a dependency is a pair
          three = [ Executable = "/c"; InputSandbox = root.Nodes.one.OutputSandbox[0] ] ] | cannot take another's output
          three = [ Nodes = {} ] ]                   | a node must be a single job
          """)
  void aBadDagIsRefused(String end, String error) {
    String start =
        "Type = \"dag\"; Nodes = [ one = [ Executable = \"/a\"; OutputSandbox = {\"o\"} ]; two = ["
            + TRUE
            + "];";
    assertThat(Examples.errors(jdl(start + end, OFFLINE)))
        .singleElement()
        .asString()
        .contains(error);
  }
}
