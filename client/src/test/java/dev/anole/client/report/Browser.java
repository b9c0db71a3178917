package dev.anole.client.report;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The headless Chromium of scripts/tools.conf, with no way to the network. */
final class Browser implements AutoCloseable {
  private static final Path TOOLS = Path.of("../.tools").toAbsolutePath().normalize();
  private static final Path OUTPUT = Path.of("target/report-pages").toAbsolutePath();

  final ChromeDriver driver;

  Browser() throws IOException {
    Path chromium = TOOLS.resolve("browser/usr/lib/chromium/chromium-headless-shell");
    Path chromedriver = TOOLS.resolve("browser-driver/usr/lib/chromium/chromedriver");
    assumeTrue(
        Files.exists(chromium) && Files.exists(chromedriver),
        "run scripts/tool browser browser-driver first");
    Path libraries = TOOLS.resolve("browser/usr/lib/x86_64-linux-gnu");
    Path fonts =
        Files.writeString(
            Files.createDirectories(OUTPUT).resolve("fonts.conf"),
            "<fontconfig><dir>%s/browser/usr/share/fonts</dir><cachedir>%s/fonts</cachedir><alias><family>system-ui</family><prefer><family>DejaVu Sans</family></prefer></alias></fontconfig>"
                .formatted(TOOLS, OUTPUT));
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(chromium.toFile())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--hide-scrollbars",
                "--host-resolver-rules=MAP * ~NOTFOUND");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox"); // Chromium does not start as root without it.
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver.toFile())
                .withEnvironment(
                    Map.of(
                        "LD_LIBRARY_PATH",
                        libraries + ":" + libraries.resolve("pulseaudio"),
                        "FONTCONFIG_FILE",
                        fonts.toString()))
                .build(),
            options);
  }

  /** Leaves the page and a screenshot of all of it in target/report-pages. */
  void show(String name, String page, int width, String colourScheme) throws IOException {
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colourScheme))));
    resize(width, 300);
    driver.get(Files.writeString(OUTPUT.resolve(name + ".html"), page).toUri().toString());
    resize(width, (int) number("document.documentElement.scrollHeight"));
    Files.write(OUTPUT.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
  }

  double number(String expression) {
    return ((Number) evaluate(expression)).doubleValue();
  }

  Object evaluate(String expression) {
    return driver.executeScript("return " + expression);
  }

  private void resize(int width, int height) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  @Override
  public void close() {
    driver.quit();
  }
}
