package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.Evidence;
import dev.anole.e2e.support.Faults;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Operator;
import dev.anole.e2e.support.Placement;
import dev.anole.e2e.support.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.opentest4j.TestAbortedException;

/** Gives each test a namespace and a whole cluster to hurt, and keeps the evidence if it fails. */
abstract class FaultTest {
  /** Makes workers, and not launchers, subject to {@link #rationWorkersTo}. */
  static final String RATIONED = "resources: {requests: {ephemeral-storage: '1'}}";

  final Namespace namespace = new Namespace("privileged");

  @RegisterExtension final Faults faults = new Faults();

  @RegisterExtension
  final AfterEachCallback cleanUp =
      test -> {
        try (namespace) {
          if (test.getExecutionException()
              .filter(e -> !(e instanceof TestAbortedException))
              .isPresent()) {
            System.err.println(
                "Evidence is in "
                    + Evidence.save(
                        namespace, test.getRequiredTestMethod().getName() + "-" + namespace.name));
          }
        }
      };

  /** A node whose loss spares the operator's leader. */
  static String victimNode() {
    return Operator.nodesOfOthers().getFirst();
  }

  /** The rank that the job has on this node. It must have just one. */
  int rankOn(String node, Tally tally) {
    List<Tally.Holder> holders = tally.holders();
    List<Integer> ranks =
        IntStream.range(0, holders.size())
            .filter(rank -> nodeOf(holders.get(rank)).equals(node))
            .boxed()
            .toList();
    assertThat(ranks).as("the ranks of %s on %s", tally.job().name(), node).hasSize(1);
    return ranks.getFirst();
  }

  String nodeOf(Tally.Holder holder) {
    return Placement.nodeOf(namespace.pod(holder.worker()));
  }

  /** From now on no pod with {@link #RATIONED} resources can be created beyond this many. */
  void rationWorkersTo(int count) {
    namespace.kubectl("create", "quota", "workers", "--hard=requests.ephemeral-storage=" + count);
    namespace.kubectl("wait", "quota/workers", "--for=jsonpath={.status.used}");
  }

  void endRationing() {
    namespace.kubectl("delete", "quota", "workers");
  }

  void awaitGone(String... pods) {
    for (String pod : pods) {
      Namespace.eventually().alias(pod + " to go").until(() -> namespace.pod(pod) == null);
    }
  }

  static <T> List<T> without(List<T> list, int index) {
    List<T> rest = new ArrayList<>(list);
    rest.remove(index);
    return rest;
  }
}
