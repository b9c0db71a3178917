package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.Faults;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.Nodes;
import dev.anole.e2e.support.Placement;
import dev.anole.e2e.support.Tally;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Ranks outlive their launcher. */
class LauncherLossTest extends FaultTest {
  @Test
  @Tag("cluster")
  void ranksRunOnUnderEveryPolicyWhenTheLauncherIsDeleted() {
    List<Tally> jobs =
        Stream.of("Spawn", "Restart", "None")
            .map(policy -> submit(policy, 2, spec -> spec.with("failureLimit: 0")))
            .toList();
    var before = jobs.stream().map(Tally::awaitRunning).map(Tally::holders).toList();

    namespace.forceDelete("spawn-launcher");
    namespace.delete("restart-launcher");
    namespace.evict("none-launcher");

    jobs.forEach(this::awaitTakeOver);
    jobs.forEach(tally -> tally.finish(0, 0));
    assertThat(jobs.stream().map(Tally::holders)).isEqualTo(before);
  }

  @Test
  @Tag("thorough")
  void ranksRunOnWhenTheLaunchersNodeIsCut() {
    String victim = victimNode();
    Tally tally =
        submit(
            "Restart",
            2,
            spec ->
                spec.with("workerLease: 3s")
                    .with(launcherDrawnTo(victim))
                    .withPod(Placement.off(victim)));
    List<Tally.Holder> before = tally.awaitRunning().holders();
    assertThat(Placement.nodeOf(tally.job().pod("launcher"))).isEqualTo(victim);

    Faults.Fault cut = faults.cutNode(victim);
    awaitTakeOver(tally);
    cut.end();

    // The old launcher is back, and must change nothing.
    String old = tally.job().name() + "-launcher";
    Namespace.eventually()
        .until(
            () ->
                namespace
                    .kubectl("get", "pod", old, "--output=jsonpath={.status.phase}")
                    .equals("Failed"));
    assertThat(namespace.kubectl("logs", old)).as("its part of the output").isNotBlank();
    tally.awaitProgress().finish(0, 0);
    assertThat(tally.holders()).isEqualTo(before);
  }

  /**
   * On a node that is cut the old rank lives on, and must be paused before its successor starts.
   */
  @ParameterizedTest
  @EnumSource
  @Tag("thorough")
  void aWorkerThatGoesWithTheLauncherIsReplaced(NodeFault fault) {
    String victim = victimNode();
    List<Tally> jobs =
        Stream.of("Spawn", "Restart")
            .map(
                policy ->
                    submit(
                        policy,
                        Nodes.names().size(),
                        spec ->
                            spec.with("workerLease: 3s")
                                .with(launcherDrawnTo(victim))
                                .withPod(Placement.spread(policy.toLowerCase(Locale.ROOT)))))
            .toList();
    Tally healing = jobs.getFirst().awaitRunning();
    Tally restarting = jobs.getLast().awaitRunning();
    List<Tally.Holder> before = healing.holders();
    int lost = rankOn(victim, healing);
    int lostInRestart = rankOn(victim, restarting);
    Tally.Holder old = restarting.holders().get(lostInRestart);
    jobs.forEach(
        tally -> assertThat(Placement.nodeOf(tally.job().pod("launcher"))).isEqualTo(victim));

    Faults.Fault outage = fault.hit(faults, victim);
    healing.awaitSuccessor(lost, before.get(lost));
    restarting.awaitSuccessor(lostInRestart, old);
    outage.end();

    awaitGone(before.get(lost).worker(), old.worker());
    healing.finish(1, 0);
    restarting.finish(1, 1);
    assertThat(without(healing.holders(), lost)).isEqualTo(without(before, lost));
  }

  private Tally submit(String policy, int workers, UnaryOperator<Tally.Spec> more) {
    return more.apply(
            Tally.named(policy.toLowerCase(Locale.ROOT), workers).with("recovery: " + policy))
        .submit(namespace);
  }

  private static String launcherDrawnTo(String node) {
    return "launcher: {" + Placement.preferablyOn(node) + "}";
  }

  private void awaitTakeOver(Tally tally) {
    tally.job().awaitEvents("TookOver");
    namespace.follow(tally.job().name() + "-launcher-2").awaitMatch("anole: took over");
    tally.awaitRunning();
  }
}
