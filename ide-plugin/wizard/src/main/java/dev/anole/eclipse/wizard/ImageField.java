package dev.anole.eclipse.wizard;

import dev.anole.client.connection.Cluster;
import dev.anole.client.job.Jobs;
import dev.anole.crds.Site;
import dev.anole.eclipse.core.Settings;
import dev.anole.eclipse.core.Tasks;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** The image that compiles and runs the program. Its name depends on the cluster's registry. */
final class ImageField {
  private static final String DEFAULT = Site.DEFAULT.toolchainImage();

  private final Text text;
  private final Label note;
  private String origin = "Asking the cluster for its toolchain image...";
  private String offered = DEFAULT;

  ImageField(Text text, Label note) {
    this.text = text;
    this.note = note;
    text.setText(DEFAULT);
    Display display = text.getDisplay();
    Job asking =
        Job.createSystem(
            "Asking for the toolchain image",
            monitor -> {
              Optional<String> image = published(monitor);
              if (!display.isDisposed()) {
                display.asyncExec(() -> offer(image));
              }
            });
    text.addDisposeListener(event -> asking.cancel());
    asking.schedule();
  }

  String value() {
    return text.getText().strip();
  }

  void update(Template template) {
    text.setEnabled(template.namesAnImage());
    if (!template.namesAnImage()) {
      note.setText("A JDL job gets its image from the cluster.");
    } else {
      note.setText(value().equals(offered) ? origin : "It needs mpicc and Open MPI.");
    }
  }

  /** A job can be written with no cluster, so a failure is only noted. */
  private static Optional<String> published(IProgressMonitor monitor) {
    AtomicReference<Optional<Site>> site = new AtomicReference<>(Optional.empty());
    var unused =
        Tasks.run(
            "Asking the cluster",
            monitor,
            progress -> {
              try (Cluster cluster = Cluster.connect(Settings.target())) {
                site.set(new Jobs(cluster).publishedSite());
              }
            });
    return site.get().map(Site::toolchainImage);
  }

  private void offer(Optional<String> image) {
    if (text.isDisposed() || !value().equals(DEFAULT)) {
      return;
    }
    origin =
        image.isPresent()
            ? "The cluster's toolchain image."
            : "No cluster has answered. Yours may need a registry before this name.";
    offered = image.orElse(DEFAULT);
    text.setText(offered);
  }
}
