package dev.anole.e2e;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.anole.e2e.support.Repository;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The arrows of docs/architecture.md. A rule that matches no class fails. */
@Tag("architecture")
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importPaths(
              Stream.of(
                      "protocol",
                      "crds",
                      "operator",
                      "mpi-launcher-image",
                      "client",
                      "cli",
                      "ide-plugin/core",
                      "ide-plugin/editor",
                      "ide-plugin/launch",
                      "ide-plugin/monitor",
                      "ide-plugin/wizard")
                  .map(module -> Repository.path(module + "/target/classes"))
                  .toList());

  @ParameterizedTest
  @ValueSource(
      strings = {
        "dev.anole.operator..",
        "dev.anole.cli..",
        "dev.anole.runtime..",
        "dev.anole.eclipse.."
      })
  void nothingDependsOnAProgram(String program) {
    classes()
        .that()
        .resideInAPackage(program)
        .should()
        .onlyHaveDependentClassesThat()
        .resideInAPackage(program)
        .check(PRODUCT);
  }

  @Test
  void theRuntimeKnowsNoKubernetes() {
    classes()
        .that()
        .resideInAnyPackage("dev.anole.runtime..", "dev.anole.protocol..")
        .and()
        .doNotHaveSimpleName("Authority")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "dev.anole.runtime..",
            "dev.anole.protocol..",
            "java..",
            "javax..",
            "org.jspecify..",
            "")
        .check(PRODUCT);
  }

  @Test
  void theCoordinatorsDecisionsTouchNoThreadSocketOrClock() {
    noClasses()
        .that()
        .resideInAPackage("dev.anole.runtime.job")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.net..", "java.nio..", "java.util.concurrent..")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(Thread.class, System.class)
        .orShould()
        .callMethod(Instant.class, "now")
        .check(PRODUCT);
  }

  @Test
  void thePlugInsCoreHasNoUserInterface() {
    noClasses()
        .that()
        .resideInAPackage("dev.anole.eclipse.core..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.eclipse.swt..", "org.eclipse.jface..", "org.eclipse..ui..")
        .check(PRODUCT);
  }

  @Test
  void thePlugInReachesKubernetesOnlyThroughTheClient() {
    noClasses()
        .that()
        .resideInAPackage("dev.anole.eclipse..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.fabric8.kubernetes.client..", "java.net.http..")
        .check(PRODUCT);
  }

  @Test
  void packagesFormNoCycles() {
    slices().matching("dev.anole.(*).(*)..").should().beFreeOfCycles().check(PRODUCT);
  }
}
