package dev.anole.runtime.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.runtime.os.Environment;
import dev.anole.runtime.os.NetworkDevice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NetworkDefaultsTest {
  private static final String OPEN_MPI = "OMPI_MCA_btl_tcp_if_include";
  private static final NetworkDevice POD =
      new NetworkDevice("eth0", "veth", false, true, false, 10_000);
  private static final NetworkDevice DOCKER =
      new NetworkDevice("docker0", "bridge", false, false, false, 0);
  private static final NetworkDevice CARD =
      new NetworkDevice("net1", "mlx5_core", true, false, false, 100_000);

  @TempDir Path prefix;

  @Test
  void nothingIsSetWhereEveryInterfaceIsLikelyToWorkOrNoneIs() throws IOException {
    assertThat(NetworkDefaults.of(List.of(POD, CARD), false, user())).isEmpty();
    assertThat(NetworkDefaults.of(List.of(DOCKER, DOCKER), false, user())).isEmpty();
  }

  @Test
  void aFastCardIsKeptAndPreferred() throws IOException {
    assertThat(NetworkDefaults.of(List.of(POD, DOCKER, CARD), false, user()))
        .containsEntry(OPEN_MPI, "eth0,net1")
        .containsEntry("FI_TCP_IFACE", "net1")
        .containsEntry("UCX_NET_DEVICES", "eth0,net1");
  }

  @Test
  void ucxIsLeftAloneWhereItHasRdma() throws IOException {
    assertThat(NetworkDefaults.of(List.of(POD, DOCKER), true, user()))
        .containsKey(OPEN_MPI)
        .doesNotContainKey("UCX_NET_DEVICES");
  }

  @Test
  void onAHostTheUplinkIsKeptAndAManagementPortIsNot() throws IOException {
    var uplink = new NetworkDevice("br0", "bridge", false, true, false, 0);
    var management = new NetworkDevice("usb0", "cdc_ether", true, false, true, 425);
    assertThat(NetworkDefaults.of(List.of(uplink, management, DOCKER), false, user()))
        .containsEntry(OPEN_MPI, "br0");
  }

  @Test
  void theUsersVariablesStand() throws IOException {
    var user = user("OMPI_MCA_btl_tcp_if_exclude=lo", "FI_TCP_IFACE=x", "UCX_NET_DEVICES=all");
    assertThat(NetworkDefaults.of(List.of(POD, DOCKER), false, user)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"'btl_tcp_if_exclude = lo', false", "'# btl_tcp_if_exclude = lo', true"})
  void soDoesOpenMpisOwnFile(String line, boolean set) throws IOException {
    Path etc = Files.createDirectory(prefix.resolve("etc"));
    Files.writeString(etc.resolve("openmpi-mca-params.conf"), line);
    var user = user("PATH=" + Files.createDirectory(prefix.resolve("bin")));
    assertThat(NetworkDefaults.of(List.of(POD, DOCKER), false, user).containsKey(OPEN_MPI))
        .isEqualTo(set);
  }

  static UserSettings user(String... variables) throws IOException {
    Environment environment = Environment.inherited();
    environment.removeWithPrefix("");
    environment.setAll(List.of(variables));
    return new UserSettings(environment);
  }
}
