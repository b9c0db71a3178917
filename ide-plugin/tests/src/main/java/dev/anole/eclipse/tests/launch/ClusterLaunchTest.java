package dev.anole.eclipse.tests.launch;

import static dev.anole.eclipse.tests.launch.Runs.awaitText;
import static dev.anole.eclipse.tests.launch.Runs.exitCode;
import static dev.anole.eclipse.tests.launch.Runs.job;
import static dev.anole.eclipse.tests.launch.Runs.jobs;
import static dev.anole.eclipse.tests.launch.Runs.shell;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.client.Progress;
import dev.anole.e2e.support.Cable;
import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.User;
import dev.anole.eclipse.core.JobHandle;
import dev.anole.eclipse.core.Settings;
import dev.anole.eclipse.core.Tasks;
import dev.anole.eclipse.launch.JobConsoles;
import dev.anole.eclipse.launch.Origin;
import dev.anole.eclipse.launch.Outputs;
import dev.anole.eclipse.launch.Resubmission;
import dev.anole.eclipse.launch.console.JobConsole;
import dev.anole.eclipse.launch.run.Attribute;
import dev.anole.eclipse.launch.run.JobConfiguration;
import dev.anole.eclipse.launch.run.Shutdown;
import dev.anole.eclipse.tests.driver.Area;
import dev.anole.eclipse.tests.driver.Keyboard;
import dev.anole.eclipse.tests.driver.Ui;
import dev.anole.eclipse.tests.driver.Workspace;
import dev.anole.eclipse.tests.harness.ErrorLog;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ClusterLaunchTest {
  private static final String RANK = "$PMIX_RANK";

  private IProject project;
  private Namespace namespace;

  @BeforeEach
  void setUp(IProject project, Namespace namespace) {
    this.project = project;
    this.namespace = namespace;
  }

  @AfterEach
  void removeConsoles() {
    Runs.removeConsoles();
  }

  private static String name(ILaunch launch) {
    return launch.getProcesses()[0].getLabel().split(" ", -1)[0];
  }

  @Test
  @Tag("cluster")
  void aManifestRunsTwiceAndOnlyTerminateCancels() throws Exception {
    String commands =
        "echo out %1$s; echo err %1$s >&2; touch part; exec sleep 600".formatted(RANK);
    IFile file = Runs.manifest(project, "heat", shell(2, commands) + ", output: {files: [part]}");
    Runs.runAs(file, "MPI Job");
    ILaunch first = Runs.next();
    JobConsole console = Runs.console("heat [");
    Area view = Runs.view(console);
    Runs.runAs(file, "MPI Job");
    ILaunch second = Runs.next(first);
    assertThat(name(second)).matches("heat-\\w{5}");
    assertThat(Origin.of(job(name(second))).orElseThrow().file()).isEqualTo(file);

    awaitText(console, "[0] err 0\n");
    awaitText(console, "[1] err 1\n");
    Runs.view(console).awaitText("heat [Running]").click("Filter Ranks");
    Area.dialog("Filter Ranks").fill("Ranks to show", "1").click("OK").awaitClosed();
    view.awaitText("Showing only ranks: 1.").awaitText("[1] out 1");
    assertThat(Runs.text(console)).doesNotContain("[0]");
    view.contextMenu().choose("Filter Ranks", "All Ranks");
    view.awaitText("[0] out 0").click("Terminate");
    assertThat(exitCode(first)).isEqualTo(130);
    view.awaitText("heat [Cancelled]").awaitText("the log into /demo/heat-output");
    Area.window().screenshot("console-cancelled");
    assertThat(project.getFile("heat-output/part").exists()).isTrue();
    assertThat(Workspace.read(project.getFile("heat-output/heat.log"))).contains("out 0", "err 1");

    project.close(null);
    assertLeftAlone(second);
  }

  @Test
  @Tag("cluster")
  void theWorkbenchsEndLeavesAJobAlone() throws Exception {
    ILaunch launch =
        Runs.launch(Runs.manifest(project, "held", shell(1, "true") + ", suspend: true"), false);
    Shutdown.sayFarewell();
    launch.terminate(); // As the debug framework does when it stops.
    assertLeftAlone(launch);
  }

  private static void assertLeftAlone(ILaunch launch) throws InterruptedException {
    assertThat(launch.isTerminated()).isTrue();
    Job.getJobManager().join(Tasks.FAMILY, null);
    assertThat(job(name(launch)).job().getSpec().cancel()).isNull();
  }

  @Test
  @Tag("cluster")
  void aTracebackLeadsToItsLineAndAFailedJobsFilesComeHome() throws Exception {
    IFile module = Workspace.write(project, "py/grid.py", "def step():\n    return 1 / 0\n");
    Workspace.write(project, "old/grid.py", "\n");
    IFile file =
        Workspace.write(
            project,
            "py/my ring.py",
            "import grid\nopen('got', 'w').write(input('Size? '))\ngrid.step()\n");
    ILaunch launch = Runs.launch(file, false);
    JobConsole console = Runs.console("my-ring-");
    awaitText(console, "[0] Size? ");
    Runs.view(console).activate().fill("Input", "große 3");
    Keyboard.press("Return");
    assertThat(exitCode(launch)).isEqualTo(1);
    Runs.followLink(console, "grid.py\", line 2");
    Runs.awaitEditorAt(module, 2);
    Runs.followLink(console, "ring.py\", line 3");
    Runs.awaitEditorAt(file, 3);
    Area.window().screenshot("traceback");

    JobHandle job = job(name(launch));
    String folder = "py/" + job.name() + "-output";
    assertThat(Workspace.read(project.getFile(folder + "/got"))).isEqualTo("große 3");
    IFile edited = Workspace.write(project, folder + "/got", "edited");
    Outputs.Fetched again =
        Outputs.fetch(job, Outputs.usualFolder(job).orElseThrow(), Progress.NONE);
    assertThat(again.folder()).isEqualTo(project.getFolder(folder + "-2"));
    assertThat(Workspace.read(edited)).isEqualTo("edited");
  }

  @Test
  @Tag("thorough")
  void errorsOfThePreHookLeadToTheirLines() throws Exception {
    IFile fortran = Workspace.write(project, "wave 1.f90", "program wave\n  x = = 1\nend\n");
    IFile header = Workspace.write(project, "inc/my grid.hpp", "\n\nint broken = ;\n");
    IFile cxx = Workspace.write(project, "src/main.cpp", "#include \"../inc/my grid.hpp\"\n");
    Runs.launch(fortran, false);
    Runs.followLink(Runs.console("wave-1-"), "1.f90:2:");
    Runs.awaitEditorAt(fortran, 2);
    ILaunch launch = Runs.launch(cxx, false);
    Runs.followLink(Runs.console("main-"), "grid.hpp:3:");
    Runs.awaitEditorAt(header, 3);
    assertThat(exitCode(launch)).isEqualTo(1);
    assertThat(Workspace.read(project.getFile("src/%1$s-output/%1$s.log".formatted(name(launch)))))
        .contains("error");
  }

  @Test
  @Tag("thorough")
  void theJobsOfAFileRunAgainInTheirOrder() throws Exception {
    IFile file =
        Workspace.write(
            project,
            "flow.yaml",
            ClusterJob.manifest("first", shell(1, "echo one"))
                + "\n---\n"
                + ClusterJob.manifest("second", shell(1, "echo two") + ", after: [first]"));
    assertThat(exitCode(Runs.launch(file, false))).isZero();
    ILaunch again = JobConfiguration.create(file, false).launch(ILaunchManager.RUN_MODE, null);
    assertThat(exitCode(again)).isZero();
    String second = name(again).replace("first", "second");
    assertThat(job(second).job().getSpec().after()).containsExactly(name(again));
    assertThat(Workspace.read(project.getFile(second + "-output/" + second + ".log")))
        .isEqualTo("two\n");
    awaitText(Runs.console(name(again)), "of the 2 jobs, 2 succeeded");
  }

  @Test
  @Tag("thorough")
  void eachJobOfAJdlFileGetsAFolderInItsGroups() throws Exception {
    IFile file =
        Workspace.write(
            project,
            "my scan.jdl",
            """
            JobType = "Parametric"; Parameters = {a, b};
            Executable = "/bin/echo"; Arguments = "_PARAM_";
            StdOutput = "out"; OutputSandbox = {"out"};
            """);
    assertThat(exitCode(Runs.launch(file, false))).isZero();
    assertThat(Workspace.read(project.getFile("my-scan-output/my-scan-b/out"))).isEqualTo("b\n");
    assertThat(exitCode(Runs.launch(file, true))).isZero();
    assertThat(Workspace.read(project.getFile("my-scan-output/my-scan-b-2/out"))).isEqualTo("b\n");
  }

  @Test
  @Tag("thorough")
  void aSweepHasFewConsolesAndIsTerminatedAsAWhole() throws Exception {
    String jobs =
        IntStream.range(0, 12)
            .mapToObj(i -> ClusterJob.manifest("run" + i, shell(1, "true") + ", suspend: true"))
            .collect(Collectors.joining("---\n"));
    ILaunch launch = Runs.launch(Workspace.write(project, "sweep.yaml", jobs), false);
    assertThat(launch.getProcesses()).hasSize(12);
    assertThat(Runs.consoles()).hasSize(8);
    launch.terminate();
    assertThat(exitCode(launch)).isEqualTo(130);
    awaitText(Runs.console("run0 "), "of the 12 jobs, 12 failed");
  }

  @Test
  @Tag("thorough")
  void aCancelledUploadLeavesNothingAndAnUploadIsResubmitted() throws Exception {
    IFile file = Runs.manifest(project, "big", shell(1, "wc -c mesh"));
    var configuration = Runs.configure(file, false, Map.of(Attribute.INPUTS, "mesh"));
    NullProgressMonitor user =
        new NullProgressMonitor() {
          @Override
          public void subTask(String what) {
            if (what.startsWith("uploading")) {
              setCanceled(true);
            }
          }
        };
    try (RandomAccessFile mesh =
        new RandomAccessFile(project.getLocation().append("mesh").toFile(), "rw")) {
      mesh.setLength(500 << 20);
      configuration.launch(ILaunchManager.RUN_MODE, user);
      assertThat(user.isCanceled()).isTrue();
      assertThat(jobs()).isEmpty();
      assertThat(Runs.launches()).isEmpty();
      Namespace.eventually().until(() -> namespace.kubectl("get", "pods,pvc", "-oname").isEmpty());
      mesh.setLength(300_000);
    }
    ILaunch first = configuration.launch(ILaunchManager.RUN_MODE, null);
    assertThat(exitCode(first)).isZero();
    Resubmission.start(job("big"));
    ILaunch second = Runs.next(first);
    assertThat(exitCode(second)).isZero();
    awaitText(Runs.console(name(second)), "[0] 300000 mesh");
  }

  @Test
  @Tag("thorough")
  void anotherUsersJobIsFollowedThroughBreaksAndANewLogin() throws Exception {
    namespace.submit("count", shell(1, "i=0; while :; do echo $((i=i+1)); sleep 0.05; done"));
    Path kubeconfig = Settings.target().kubeconfig();
    JobConsole console;
    try (Cable cable = new Cable(kubeconfig)) {
      JobConsoles.show(job("count"));
      console = Runs.console("count");
      awaitText(console, "[0] 10\n");
      cable.jerk();
      awaitText(console, "[0] 60\n");
      namespace.kubectl("delete", "serviceaccount", "--field-selector=metadata.name!=default");
      Ui.eventually()
          .atMost(Duration.ofMinutes(1))
          .until(() -> Ui.get(console::notice).contains("log in again"));
      cable.jerk();
      Area.window().screenshot("console-logged-out");
      User.kubeconfig(namespace, kubeconfig.getParent());
      awaitText(console, "[0] " + (Runs.text(console).lines().count() + 100) + "\n");
      Ui.until("the notice goes", () -> console.notice().isEmpty());
    }
    Runs.view(console).click("Terminate");
    Area.dialog("Terminate Job").awaitText("count in " + namespace.name).click("Terminate");
    awaitText(console, "the job was cancelled");
    List<String> lines = Runs.text(console).lines().filter(line -> line.startsWith("[")).toList();
    assertThat(lines)
        .isEqualTo(IntStream.rangeClosed(1, lines.size()).mapToObj(i -> "[0] " + i).toList());
  }

  @Test
  @Tag("thorough")
  void terminateSaysIfItCouldNot(ErrorLog log) throws Exception {
    log.allow("could not be cancelled");
    IFile file = Runs.manifest(project, "held", shell(1, "true") + ", suspend: true");
    ILaunch launch;
    try (Cable cable = new Cable(Settings.target().kubeconfig())) {
      launch = Runs.launch(file, false);
      assertThat(cable.breaks()).isZero();
    }
    launch.terminate();
    Area.popup("The job held could not be cancelled, and may go on").click("OK").awaitClosed();
    assertThat(launch.canTerminate()).isTrue();
    User.kubeconfig(namespace, Settings.target().kubeconfig().getParent());
    launch.terminate();
    assertThat(exitCode(launch)).isEqualTo(130);
  }
}
