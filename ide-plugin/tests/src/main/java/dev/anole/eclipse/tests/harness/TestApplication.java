package dev.anole.eclipse.tests.harness;

import dev.anole.eclipse.tests.driver.Ui;
import java.util.Arrays;
import java.util.List;
import org.eclipse.equinox.app.IApplicationContext;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.internal.ide.application.IDEApplication;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.wiring.BundleWiring;

/** Starts the real IDE, and runs JUnit beside its UI thread. */
public final class TestApplication extends IDEApplication {
  private static final Bundle TESTS = FrameworkUtil.getBundle(TestApplication.class);
  private static volatile List<String> activeAtStart = List.of();

  private final Selection selection = new Selection(System.getProperty("anole.tests"));
  private volatile int exitCode = 1;

  /** The bundles that had started once the workbench was up, before any test was loaded. */
  public static List<String> activeAtStart() {
    return activeAtStart;
  }

  @Override
  public Object start(IApplicationContext context) throws Exception {
    // An exit code would be shown in a dialog.
    System.setProperty(IApplicationContext.EXIT_DATA_PROPERTY, "");
    Watchdog watchdog = new Watchdog();
    PlatformUI.getTestableObject().setTestHarness(() -> testAndClose(watchdog));
    super.start(context);
    return exitCode;
  }

  private void testAndClose(Watchdog watchdog) {
    try {
      Ui.run(() -> Ui.window().getShell().setMaximized(true));
      activeAtStart =
          Arrays.stream(TESTS.getBundleContext().getBundles())
              .filter(bundle -> bundle.getState() == Bundle.ACTIVE)
              .map(Bundle::getSymbolicName)
              .toList();
      Report report = new Report();
      test(report, watchdog);
      exitCode = report.conclude(!Boolean.getBoolean("anole.maybeNone")) ? 0 : 1;
    } catch (RuntimeException | Error e) {
      e.printStackTrace(System.out);
    } finally {
      Ui.later(() -> PlatformUI.getWorkbench().close());
    }
  }

  private void test(Report report, Watchdog watchdog) {
    var request =
        LauncherDiscoveryRequestBuilder.request()
            .selectors(
                testClasses().stream()
                    .filter(selection::includes)
                    .map(name -> DiscoverySelectors.selectClass(getClass().getClassLoader(), name))
                    .toList())
            .filters(
                TagFilter.includeTags(System.getProperty("anole.tags").split(",", -1)),
                (PostDiscoveryFilter)
                    test ->
                        FilterResult.includedIf(
                            !(test.getSource().orElse(null) instanceof MethodSource method)
                                || selection.includes(
                                    method.getClassName(), method.getMethodName())))
            .configurationParameter("junit.jupiter.extensions.autodetection.enabled", "true")
            .build();
    LauncherFactory.create().execute(request, report, watchdog);
  }

  private static List<String> testClasses() {
    return TESTS
        .adapt(BundleWiring.class)
        .listResources(
            "dev/anole/eclipse/tests",
            "*.class",
            BundleWiring.LISTRESOURCES_RECURSE | BundleWiring.LISTRESOURCES_LOCAL)
        .stream()
        .filter(file -> file.matches(".*(Test|Benchmark)\\.class"))
        .map(file -> file.replace(".class", "").replace('/', '.'))
        .sorted()
        .toList();
  }
}
