package dev.anole.runtime.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProbeDefaultsTest {
  private static final List<String> PLAIN = List.of("null", "shm", "termination-log", "urandom");

  @Test
  void aPlainContainerSkipsTheProbes() throws IOException {
    assertThat(ProbeDefaults.of(PLAIN, NetworkDefaultsTest.user()))
        .containsEntry("OMPI_MCA_btl", "^usnic,ofi")
        .containsEntry("UCX_MEM_EVENTS", "no");
  }

  @ParameterizedTest
  @ValueSource(strings = {"infiniband", "cxi0", "hfi1_0", "nvidia0", "kfd", "xpmem"})
  void anyOtherDeviceKeepsThem(String device) throws IOException {
    assertThat(ProbeDefaults.of(List.of("null", device), NetworkDefaultsTest.user())).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "FI_PROVIDER=tcp",
        "OMPI_MCA_pml=cm",
        "OMPI_MCA_btl=ofi,self",
        "UCX_MEM_EVENTS=yes"
      })
  void soDoesAChoiceOfTransport(String setting) throws IOException {
    assertThat(ProbeDefaults.of(PLAIN, NetworkDefaultsTest.user(setting))).isEmpty();
  }
}
