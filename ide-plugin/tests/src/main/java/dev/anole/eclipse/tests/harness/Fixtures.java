package dev.anole.eclipse.tests.harness;

import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.User;
import dev.anole.eclipse.core.Settings;
import dev.anole.eclipse.tests.driver.Area;
import dev.anole.eclipse.tests.driver.Screenshots;
import dev.anole.eclipse.tests.driver.Ui;
import java.nio.file.Path;
import java.util.Set;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.ui.IPerspectiveDescriptor;
import org.eclipse.ui.IPerspectiveRegistry;
import org.eclipse.ui.PlatformUI;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Surrounds every test, and leaves a tidy workbench to the next. A test or its set-up may take as
 * parameters an empty {@link IProject}, the {@link ErrorLog}, and a fresh {@link Namespace}, to
 * which the preferences then lead with nothing but the user's role.
 */
public final class Fixtures
    implements BeforeEachCallback,
        ParameterResolver,
        AfterTestExecutionCallback,
        AfterEachCallback {
  private ErrorLog log;
  private Namespace namespace;

  @Override
  public void beforeEach(ExtensionContext test) {
    log = new ErrorLog();
    Area.window().activate();
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext test) {
    return Set.of(IProject.class, Namespace.class, ErrorLog.class)
        .contains(parameter.getParameter().getType());
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext test) {
    Class<?> type = parameter.getParameter().getType();
    return type == IProject.class ? project() : type == Namespace.class ? namespace() : log;
  }

  private static IProject project() {
    IProject project = ResourcesPlugin.getWorkspace().getRoot().getProject("demo");
    try {
      if (!project.exists()) {
        project.create(null);
        project.open(null);
      }
      return project;
    } catch (CoreException e) {
      throw new IllegalStateException(e);
    }
  }

  private Namespace namespace() {
    if (namespace == null) {
      namespace = new Namespace("restricted");
      Path kubeconfig = User.kubeconfig(namespace, Path.of(System.getProperty("user.home")));
      Settings.node().put(Settings.KUBECONFIG, kubeconfig.toString());
    }
    return namespace;
  }

  @Override
  public void afterTestExecution(ExtensionContext test) {
    if (test.getExecutionException().isPresent()) {
      Screenshots.screen(
          "failed-%s-%s"
              .formatted(
                  test.getRequiredTestClass().getSimpleName(),
                  test.getRequiredTestMethod().getName()));
    }
  }

  @Override
  public void afterEach(ExtensionContext test) throws Exception {
    try (Namespace used = namespace;
        ErrorLog checked = log) {
      namespace = null;
      Ui.closeDialogs();
      Ui.run(() -> Ui.page().closeAllEditors(false));
      forgetLaunches();
      Ui.closeDialogs();
      Ui.run(Fixtures::resetPerspectives);
      for (String key : Settings.node().keys()) {
        Settings.node().remove(key);
      }
      ResourcesPlugin.getWorkspace().getRoot().delete(true, true, null);
    }
  }

  private static void resetPerspectives() {
    IPerspectiveRegistry known = PlatformUI.getWorkbench().getPerspectiveRegistry();
    IPerspectiveDescriptor usual = known.findPerspectiveWithId(known.getDefaultPerspective());
    Ui.page().setPerspective(usual);
    for (IPerspectiveDescriptor open : Ui.page().getOpenPerspectives()) {
      if (!open.getId().equals(usual.getId())) {
        Ui.page().closePerspective(open, false, false);
      }
    }
    Ui.page().resetPerspective();
  }

  private static void forgetLaunches() throws CoreException {
    ILaunchManager launches = DebugPlugin.getDefault().getLaunchManager();
    for (ILaunch launch : launches.getLaunches()) {
      if (launch.canTerminate()) {
        launch.terminate();
      }
      launches.removeLaunch(launch);
    }
    for (ILaunchConfiguration configuration : launches.getLaunchConfigurations()) {
      configuration.delete();
    }
  }
}
