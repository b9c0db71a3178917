package dev.anole.eclipse.tests.driver;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.graphics.Rectangle;

/** Pictures of the screen, in the run's folder {@code screenshots}. */
public final class Screenshots {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(120);

  /** A progress bar or a live view never comes to rest. */
  private static final Duration LONGEST_UNREST = Duration.ofSeconds(1);

  private Screenshots() {}

  public static Path screen(String name) {
    return take(name, () -> Ui.display().getBounds());
  }

  static Path take(String name, Callable<Rectangle> bounds) {
    ImageLoader png = new ImageLoader();
    png.data = new ImageData[] {atRest(bounds)};
    Path file = Path.of("screenshots", name + ".png").toAbsolutePath();
    Ui.run(
        () -> {
          Files.createDirectories(file.getParent());
          png.save(file.toString(), SWT.IMAGE_PNG);
        });
    return file;
  }

  static ImageData atRest(Callable<Rectangle> bounds) {
    Instant enough = Instant.now().plus(LONGEST_UNREST);
    ImageData before;
    ImageData now = Ui.get(() -> copy(bounds.call()));
    do {
      before = now;
      LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
      now = Ui.get(() -> copy(bounds.call()));
    } while (!Arrays.equals(before.data, now.data) && Instant.now().isBefore(enough));
    return now;
  }

  private static ImageData copy(Rectangle bounds) {
    Image image = new Image(Ui.display(), bounds.width, bounds.height);
    GC screen = new GC(Ui.display());
    try {
      screen.copyArea(image, bounds.x, bounds.y);
      return image.getImageData();
    } finally {
      screen.dispose();
      image.dispose();
    }
  }
}
