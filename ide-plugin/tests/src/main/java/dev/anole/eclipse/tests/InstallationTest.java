package dev.anole.eclipse.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.eclipse.tests.harness.TestApplication;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.runtime.Platform;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.BundleWiring;

/** The plug-in as the update site leaves it in a workbench. */
@Tag("local")
class InstallationTest {
  private static final List<String> OURS =
      Stream.of("core", "editor", "launch", "monitor", "wizard")
          .map(name -> "dev.anole.eclipse." + name)
          .toList();

  @Test
  void everyBundleResolvesOnJava21() {
    assertThat(Runtime.version().feature()).isEqualTo(21);
    Bundle[] bundles = FrameworkUtil.getBundle(getClass()).getBundleContext().getBundles();
    assertThat(bundles).extracting(Bundle::getSymbolicName).containsAll(OURS);
    assertThat(bundles).filteredOn(bundle -> bundle.getState() == Bundle.INSTALLED).isEmpty();
  }

  @Test
  void nothingOfOursStartsWithTheWorkbench() {
    assertThat(TestApplication.activeAtStart())
        .contains("org.eclipse.ui.ide")
        .doesNotContainAnyElementsOf(OURS);
  }

  @Test
  void noOtherPlugInCanImportOurLibraries() {
    var exports =
        Platform.getBundle("dev.anole.eclipse.core")
            .adapt(BundleWiring.class)
            .getCapabilities(BundleRevision.PACKAGE_NAMESPACE);
    assertThat(exports)
        .isNotEmpty()
        .allSatisfy(
            export -> assertThat(export.getDirectives()).containsEntry("mandatory", "anole"));
  }
}
