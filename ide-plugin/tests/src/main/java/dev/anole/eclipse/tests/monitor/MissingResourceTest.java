package dev.anole.eclipse.tests.monitor;

import dev.anole.e2e.support.LocalCluster;
import dev.anole.e2e.support.Namespace;
import dev.anole.eclipse.tests.driver.Area;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Takes the MPIJob resource away from the whole cluster for a moment. */
@Tag("thorough")
class MissingResourceTest {
  private static void serve(Namespace namespace, boolean served) {
    namespace.kubectl(
        "patch",
        "crd",
        "mpijobs.mpi.anole.dev",
        "--type=json",
        "--field-manager=helm",
        "--patch=[{\"op\": \"replace\", \"path\": \"/spec/versions/0/served\", \"value\": "
            + served
            + "}]");
  }

  @Test
  void theViewSaysThatAnoleIsNotInstalledUntilItIs(Namespace namespace) {
    LocalCluster.assumeInUse();
    Area view = Views.jobs().awaitText("0 jobs");
    try {
      serve(namespace, false);
      view.awaitText("Anole is not installed on the cluster");
      serve(namespace, true);
      view.awaitText("This namespace has no MPI jobs");
    } finally {
      serve(namespace, true);
      Views.close();
    }
    // The operator has backed off too, and the next test needs it.
    namespace.submit("probe", Views.IDLE).awaitPhase("Suspended");
  }
}
