package dev.anole.crds.formats.jdl;

import static dev.anole.crds.formats.Examples.OFFLINE;
import static dev.anole.crds.formats.Examples.ON_SITE;
import static dev.anole.crds.formats.Examples.errors;
import static dev.anole.crds.formats.Examples.said;
import static dev.anole.crds.formats.Examples.spec;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.crds.JobLabels;
import dev.anole.crds.MpiJobSpec;
import dev.anole.crds.Site;
import dev.anole.crds.formats.Diagnostic;
import dev.anole.crds.formats.Examples;
import dev.anole.crds.formats.ReadOptions;
import dev.anole.crds.formats.Reading;
import io.fabric8.kubernetes.api.model.NodeAffinity;
import io.fabric8.kubernetes.api.model.NodeSelectorTerm;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatchmakerTest {
  private static Reading read(String attributes, ReadOptions options) {
    return Examples.jdl(
        "Executable = \"/bin/sh\";\n" + attributes.replace("TAGS", "other." + Glue.TAGS), options);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CpuNumber = 2                                            | anole/toolchain:dev
          Requirements = Member("MPI-START", TAGS) && Member("mpich2", TAGS) | anole/toolchain-mpich:dev
          Requirements = Member("MPICH", TAGS) && Member("MPICH2", TAGS) | anole/toolchain-mpich:dev
          Requirements = !Member("OPENMPI", TAGS)                  | anole/toolchain-mpich:dev
          Rank = Member("MPICH", TAGS) ? 2 : 1                     | anole/toolchain-mpich:dev
          JobType = "MPICH"; CpuNumber = 2                         | anole/toolchain:dev
          CpuNumber = 2; Arguments = "mpi-test MPICH"              | anole/toolchain-mpich:dev
          CpuNumber = 2; Environment = "I2G_MPI_TYPE=mpich2"       | anole/toolchain-mpich:dev
          CpuNumber = 2; Arguments = "mpi-test LAM"                | anole/toolchain:dev
          Requirements = Member("LAM", TAGS)                       | anole/toolchain:dev
          """)
  void theFlavourBecomesTheImage(String attributes, String image) {
    for (ReadOptions options : List.of(OFFLINE, ON_SITE)) {
      Reading reading = read(attributes, options);
      assertThat(spec(reading).image()).isEqualTo(image);
      assertThat(said(reading).toString().contains("its successor Open MPI"))
          .isEqualTo(attributes.contains("LAM"));
    }
  }

  @Test
  void requirementsWinOverArgumentsWithAWarning() {
    Reading reading =
        read(
            "CpuNumber = 2; Arguments = \"a MPICH2\"; Requirements = Member(\"OPENMPI\", TAGS)",
            ON_SITE);
    assertThat(spec(reading).image()).isEqualTo("anole/toolchain:dev");
    assertThat(said(reading))
        .singleElement()
        .asString()
        .contains("names MPICH2, but Requirements rule that out");
  }

  @Test
  void matchesAreRequiredAndRanksPreferred() {
    NodeAffinity affinity =
        spec(read(
                "Requirements = other.GlueHostMainMemoryRAMSize > 5000; Rank = -other.NodeFreeCPUs",
                ON_SITE))
            .template()
            .getSpec()
            .getAffinity()
            .getNodeAffinity();
    assertThat(affinity.getRequiredDuringSchedulingIgnoredDuringExecution().getNodeSelectorTerms())
        .extracting(MatchmakerTest::hosts)
        .containsExactly("small-2 large");
    assertThat(affinity.getPreferredDuringSchedulingIgnoredDuringExecution())
        .extracting(term -> term.getWeight() + " " + hosts(term.getPreference()))
        .containsExactly("100 small-2");
  }

  @Test
  void aJobIsTiedToTodaysNodesOnlyIfItAsksSomethingOfThem() {
    assertThat(
            spec(read("Requirements = other.GlueCEStateStatus == \"Production\"", ON_SITE))
                .template())
        .isNull();
    assertThat(spec(read("Requirements = other.GlueHostMainMemoryRAMSize > 1", ON_SITE)).template())
        .isNotNull();
  }

  @Test
  void theBestComesFirstAndAnUndefinedRankLast() {
    Reading reading =
        read(
            "Requirements = Member(\"OPENMPI\", TAGS); Rank = other.NodeName == \"small-1\" ? undefined : other.GlueCEInfoTotalCPUs",
            ON_SITE);
    assertThat(reading.jobs().getFirst().matches())
        .extracting(match -> match.node().name() + " " + match.rank())
        .containsExactly("large 32.0", "small-2 4.0", "small-1 null");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Requirements = true && Member("INTELMPI", TAGS) | 2:24: error: nothing meets Member("INTELMPI", | the tags here are "MPI-START"
          Requirements = Member("MPI-Infiniband", TAGS) && other.GlueCEInfoTotalCPUs < 8 | < 8 together with the conditions before it | GlueCEInfoTotalCPUs here is 32
          Requirements = other.NodeName == "control" | together with the conditions before it | "small-1"
          Requirements = other.NodeName > 1  | nothing meets other.NodeName > 1 | it is an error (> does not apply
          Requirements = 1                   | nothing meets 1 | it is 1
          SMPGranularity = 64                | 2:18: error: nothing meets other.GlueHostArchitectureSMPSize >= 64 | here is 2, 32, 4
          HostNumber = 4                     | 2:14: error: the job asks for 4 hosts | only 3 match
          """)
  void aRefusalNamesTheClause(String attributes, String clause, String detail) {
    assertThat(errors(read(attributes, ON_SITE)))
        .singleElement()
        .asString()
        .contains(clause, detail);
  }

  @Test
  void oldSiteNamesCanBeWaivedOrAssumed() {
    String old =
        "site = RegExp(\"ce.old.org\", other.GlueCEUniqueID); Requirements = site && Member(\"MPICH\", TAGS)";
    assertThat(errors(read(old, ON_SITE)))
        .singleElement()
        .asString()
        .contains(ReadOptions.ANY_SITE);
    assertThat(spec(read(old, ON_SITE.onAnySite(true))).image()).contains("mpich");
    assertThat(read(old, ON_SITE.assuming(Map.of("glueceuniqueid", "ce.old.org:2119/pbs"))).valid())
        .isTrue();
  }

  @Test
  void withNoClusterAnUnmetClauseOnlyWarns() {
    Reading reading =
        read(
            "Requirements = other.GlueCEInfoLRMSType == \"pbs\" && Member(\"MPICH\", TAGS) && other.GlueCEInfoTotalCPUs > 4",
            OFFLINE);
    assertThat(spec(reading).image()).contains("mpich");
    assertThat(reading.diagnostics())
        .extracting(Diagnostic::severity)
        .containsExactly(Diagnostic.Severity.WARNING, Diagnostic.Severity.NOTE);
  }

  @Test
  void onAClusterThatPublishesNothingAnUnmetClauseIsAnError() {
    assertThat(errors(read("Requirements = false", OFFLINE.onCluster(true)))).hasSize(1);
  }

  @Test
  void rankPrefersEnoughNodesForAllRanks() {
    assertThat(
            spec(read("CpuNumber = 34; Rank = other.GlueHostMainMemoryRAMSize", ON_SITE))
                .template()
                .getSpec()
                .getAffinity()
                .getNodeAffinity()
                .getPreferredDuringSchedulingIgnoredDuringExecution())
        .extracting(term -> term.getWeight() + " " + hosts(term.getPreference()))
        .containsExactly("100 large small-2");
  }

  @Test
  void moreRanksThanCoresStillRun() {
    Site twoCores = Examples.site(Examples.node("only", 2, 4, Map.of(), List.of()));
    Reading reading = read("CpuNumber = 16", ReadOptions.of(twoCores));
    assertThat(spec(reading))
        .extracting(MpiJobSpec::workers, MpiJobSpec::resources)
        .containsExactly(4, null);
    assertThat(said(reading))
        .singleElement()
        .asString()
        .contains("16 ranks will share the 2 cores");
  }

  @Test
  void wholeNodesTakeAllCoresAndKeepOtherWorkersOff() {
    MpiJobSpec spec = spec(read("WholeNodes = true; SMPGranularity = 8", ON_SITE));
    assertThat(spec.slotsPerWorker()).isEqualTo(32);
    assertThat(spec.resources().getRequests()).hasToString("{cpu=31}");
    assertThat(
            spec.template()
                .getSpec()
                .getAffinity()
                .getPodAntiAffinity()
                .getRequiredDuringSchedulingIgnoredDuringExecution())
        .singleElement()
        .matches(
            term ->
                term.getLabelSelector()
                    .getMatchLabels()
                    .equals(Map.of(JobLabels.ROLE, JobLabels.WORKER)));
  }

  private static String hosts(NodeSelectorTerm term) {
    return String.join(" ", term.getMatchExpressions().getFirst().getValues());
  }
}
