package dev.anole.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.e2e.support.ClusterJob;
import dev.anole.e2e.support.Desk;
import dev.anole.e2e.support.Namespace;
import dev.anole.e2e.support.User;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A test of the command, by someone who has only the user role in a restricted namespace. */
abstract class UserTest {
  Namespace namespace;
  Desk desk;

  @BeforeEach
  void sitDown(@TempDir Path folder) {
    namespace = new Namespace("restricted");
    desk = new Desk(folder, User.kubeconfig(namespace, folder));
  }

  @AfterEach
  void leave() {
    desk.close();
    namespace.close();
  }

  /** Writes NAME.yaml, whose spec is given in YAML's flow style without its braces. */
  void writeJob(String name, String spec) throws IOException {
    desk.write(name + ".yaml", ClusterJob.manifest(name, ClusterJob.EXAMPLES + ", " + spec));
  }

  ClusterJob job(String name) {
    return new ClusterJob(namespace, name);
  }

  void assertNoJobs() {
    assertThat(namespace.kubectl("get", "mj", "--output=name")).isBlank();
  }
}
