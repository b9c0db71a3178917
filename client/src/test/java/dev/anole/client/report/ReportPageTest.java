package dev.anole.client.report;

import static dev.anole.client.report.Story.seat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.anole.crds.MpiJob;
import dev.anole.protocol.manager.Timeline;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebElement;

/** Looks at the page as a real browser lays it out. */
class ReportPageTest {
  @AutoClose private static Browser browser;

  @BeforeAll
  static void startBrowser() throws IOException {
    browser = new Browser();
  }

  private static Story healed(int workers) {
    Story story = new Story(workers, 1);
    return story
        .turn(5, "Started", story.everyone())
        .turn(50, "WorkerLost", seat(0, ""))
        .turn(52, "WorkerReplaced", seat(workers, ""))
        .turn(52, "Spawned", 1, seat(workers, "0-1"))
        .turn(53, "Healed");
  }

  @ParameterizedTest
  @CsvSource({"1, 1280", "64, 1280", "4, 400"})
  void everyWorkerHasAReadableLaneWithItsLossInPlace(int workers, int width) throws IOException {
    show("workers-" + workers, healed(workers).endedAt(100), width, "light");
    assertThat(
            browser.evaluate(
                "[...document.querySelectorAll('.lane b')].map(name => name.innerText)"))
        .isEqualTo(
            IntStream.concat(IntStream.of(0, workers), IntStream.range(1, workers))
                .mapToObj(worker -> "worker " + worker)
                .toList());
    Rectangle plot = one(".lane .plot").getRect();
    Rectangle loss = one(".lane .worker-lost").getRect();
    assertThat(loss.x + loss.width / 2).isCloseTo(plot.x + plot.width / 2, within(2));
    assertThat(one(".lane .ranks").getText()).isEqualTo("ranks 0-1");
    assertThat(one(".lane .spawned").getRect().x).isGreaterThan(loss.x);
    assertThat(plot.height).isGreaterThanOrEqualTo(14);
    assertThat(one(".chart").getRect().height).isLessThan(1200);
    assertThat(browser.number("document.documentElement.scrollWidth")).isLessThanOrEqualTo(width);
    assertThat(browser.driver.findElements(By.cssSelector("tbody tr"))).hasSize(6);
  }

  @ParameterizedTest
  @ValueSource(strings = {"light", "dark"})
  void textStandsOutInBothColourSchemes(String scheme) throws IOException {
    Story story = new Story(3, 0);
    story
        .turn(2, "PreHookStarted", seat(0, ""))
        .turn(14, "PreHookEnded")
        .turn(15, "ScriptStarted", seat(0, ""))
        .turn(16, "StepStarted", story.everyone())
        .turn(30, "RankLost", seat(1, "3"))
        .turn(31, "Restarting")
        .turn(36, "Restarted", story.everyone())
        .turn(45, "WorkersRequested")
        .turn(48, "Spawned", 1, seat(3, "0-1"))
        .turn(70, "Suspended")
        .turn(85, "Restarted", seat(4, "0-5"));
    show(scheme, story.endedAt(100), 1280, scheme);
    double card = luminance(one("section"), "background-color");
    assertThat(card > 0.5).isEqualTo(scheme.equals("light"));
    for (String text : List.of("td", "dt", "tr.warning .reason", ".tick", ".name b")) {
      assertThat(contrast(luminance(one(text), "color"), card)).as(text).isGreaterThan(4.5);
    }
    for (String bar : List.of(".span.ranks", ".span.spawned", ".span.script", ".phase")) {
      assertThat(contrast(luminance(one(bar), "color"), luminance(one(bar), "background-color")))
          .as(bar)
          .isGreaterThan(4.5);
    }
  }

  @Test
  void aUsersTextStaysTextAndNothingIsLoaded() throws IOException {
    String text =
        "\"><img src=x.png onerror='document.title=1'><script>document.title=1</script>{{name}} &lt; é";
    Story story = new Story(1, 0).saying(text);
    show(
        "text",
        story.turn(1, "Started", new Timeline.Seat(0, text, text)).turn(2, text).endedAt(3),
        1280,
        "light");
    assertThat(browser.driver.findElements(By.cssSelector("img, script, [src], [href], [onerror]")))
        .isEmpty();
    assertThat(one("header p").getText()).isEqualTo(text);
    assertThat(one(".job .mark").getDomAttribute("title")).endsWith(text);
    assertThat(browser.driver.getTitle()).startsWith("heat");
    assertThat(browser.number("performance.getEntriesByType('resource').length")).isZero();
  }

  @Test
  void aJobThatHasNotStartedSaysSo() throws IOException {
    show("queued", new Story(2, 0).unseen(), 1280, "light");
    assertThat(one("body").getText()).contains("Queued", "The job has had no workers.");
  }

  private static void show(String name, MpiJob job, int width, String scheme) throws IOException {
    browser.show(name, ReportPage.of(job, Story.at(200), ZoneOffset.UTC), width, scheme);
  }

  private static WebElement one(String selector) {
    return browser.driver.findElement(By.cssSelector(selector));
  }

  /** As the Web Content Accessibility Guidelines define it. */
  private static double luminance(WebElement element, String property) {
    double[] channels =
        Pattern.compile("[0-9]+")
            .matcher(element.getCssValue(property))
            .results()
            .mapToDouble(found -> Integer.parseInt(found.group()) / 255.0)
            .map(share -> share <= 0.04045 ? share / 12.92 : Math.pow((share + 0.055) / 1.055, 2.4))
            .toArray();
    return 0.2126 * channels[0] + 0.7152 * channels[1] + 0.0722 * channels[2];
  }

  private static double contrast(double one, double other) {
    return (Math.max(one, other) + 0.05) / (Math.min(one, other) + 0.05);
  }
}
