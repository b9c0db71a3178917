package dev.anole.operator.pods;

import static org.assertj.core.api.Assertions.assertThat;

import dev.anole.operator.Scene;
import io.fabric8.kubernetes.api.model.LimitRangeItem;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SizesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "max: {cpu: 500m, memory: 256Mi}",
        "max: {cpu: 20m, memory: 100Mi}",
        "min: {cpu: 3, memory: 1Gi}",
        "maxLimitRequestRatio: {cpu: 1, memory: 1}",
        "maxLimitRequestRatio: {cpu: 3, memory: 1500m}",
        "min: {cpu: 200m, memory: 200Mi}, max: {cpu: 1, memory: 300Mi}, maxLimitRequestRatio: {cpu: 2, memory: 1100m}"
      })
  void anolesOwnContainersFitARange(String text) {
    LimitRangeItem range = Scene.JSON.unmarshal("---\n{" + text + "}", LimitRangeItem.class);
    Sizes sizes = new Sizes(List.of(range));

    for (ResourceRequirements size : List.of(sizes.launcher(null), sizes.injector(null))) {
      for (String name : List.of("cpu", "memory")) {
        Quantity request = size.getRequests().get(name);
        Quantity limit = size.getLimits().get(name);
        assertThat(request).isBetween(range.getMin().getOrDefault(name, new Quantity("1m")), limit);
        assertThat(limit).isLessThanOrEqualTo(range.getMax().getOrDefault(name, limit));
        Optional.ofNullable(range.getMaxLimitRequestRatio().get(name))
            .ifPresent(
                ratio ->
                    assertThat(limit.getNumericalAmount())
                        .isLessThanOrEqualTo(
                            request.getNumericalAmount().multiply(ratio.getNumericalAmount())));
      }
    }
  }

  @Test
  void theInjectorTakesNoMoreQuotaThanItsWorker() {
    ResourceRequirements worker =
        Scene.JSON.unmarshal(
            "---\n{requests: {cpu: 10m, memory: 20Mi}, limits: {cpu: 200m, memory: 128Mi}}",
            ResourceRequirements.class);

    assertThat(new Sizes(List.of()).injector(worker)).isEqualTo(worker);
  }
}
