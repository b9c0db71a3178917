package dev.anole.eclipse.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.eclipse.tests.harness.TestApplication;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.core.runtime.Platform;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.wiring.FrameworkWiring;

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
  void noOtherPlugInIsWiredToOurLibraries() throws Exception {
    assertThat(resolvesWithImport("org.osgi.framework")).isTrue();
    assertThat(resolvesWithImport("com.fasterxml.jackson.databind")).isFalse();
    assertThat(resolvesWithImport("io.fabric8.kubernetes.api.model")).isFalse();
    assertThat(resolvesWithImport("org.snakeyaml.engine.v2.api")).isFalse();
  }

  @Test
  void coreOffersNoServiceOfItsLibraries() {
    assertThat(Collections.list(core().getHeaders().keys()))
        .doesNotContain("Service-Component", "Provide-Capability");
  }

  @Test
  void theLegalPageNamesEveryLibrary() throws Exception {
    String about;
    try (InputStream page = core().getEntry("about.html").openStream()) {
      about = new String(page.readAllBytes(), UTF_8);
    }
    List<String> named =
        Pattern.compile("([-\\w]+)\\*")
            .matcher(about)
            .results()
            .map(match -> "lib/" + match.group(1))
            .toList();
    assertThat(Collections.list(core().getEntryPaths("lib")))
        .filteredOn(jar -> !jar.startsWith("lib/anole-"))
        .isNotEmpty()
        .allMatch(jar -> named.stream().anyMatch(jar::startsWith));
  }

  private static Bundle core() {
    return Platform.getBundle("dev.anole.eclipse.core");
  }

  private boolean resolvesWithImport(String name) throws Exception {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Bundle-ManifestVersion", "2");
    manifest.getMainAttributes().putValue("Bundle-SymbolicName", "stranger");
    manifest.getMainAttributes().putValue("Import-Package", name);
    ByteArrayOutputStream jar = new ByteArrayOutputStream();
    new JarOutputStream(jar, manifest).close();
    BundleContext context = FrameworkUtil.getBundle(getClass()).getBundleContext();
    Bundle stranger =
        context.installBundle("stranger", new ByteArrayInputStream(jar.toByteArray()));
    try {
      return context.getBundle(0).adapt(FrameworkWiring.class).resolveBundles(List.of(stranger));
    } finally {
      stranger.uninstall();
    }
  }
}
