package dev.anole.e2e.chaos;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The kinds of fault. */
enum Kind {
  WORKER_DELETED(Aim.JOB, 3),
  WORKER_FORCE_DELETED(Aim.JOB, 3),
  WORKER_EVICTED(Aim.JOB, 3),
  WORKER_FROZEN(Aim.JOB, 2),
  WORKER_CUT(Aim.JOB, 2),
  RANK_KILLED(Aim.JOB, 3),
  AGENT_KILLED(Aim.JOB, 3),
  LAUNCHER_DELETED(Aim.JOB, 2),
  LAUNCHER_CUT(Aim.JOB, 2),
  ALL_PODS_LOST(Aim.JOB, 1),
  SUSPENDED(Aim.JOB, 1),
  NODE_DRAINED(Aim.CLUSTER, 1),
  NODE_CUT(Aim.CLUSTER, 1),
  NODE_KILLED(Aim.CLUSTER, 1),
  OPERATOR_KILLED(Aim.CLUSTER, 1),
  API_STOPPED(Aim.CLUSTER, 1);

  enum Aim {
    JOB,
    CLUSTER
  }

  private final Aim aim;
  private final int weight;

  Kind(Aim aim, int weight) {
    this.aim = aim;
    this.weight = weight;
  }

  /** Each kind with this aim, as often as its weight says. */
  static List<Kind> deck(Aim aim) {
    return Stream.of(values())
        .filter(kind -> kind.aim == aim)
        .flatMap(kind -> Collections.nCopies(kind.weight, kind).stream())
        .toList();
  }

  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
