package dev.anole.operator;

import dev.anole.crds.MpiJob;
import dev.anole.operator.decide.Texts;
import org.jboss.logging.Logger;

/** Log lines that name their job. */
final class JobLog {
  private static final Logger LOG = Logger.getLogger("dev.anole.operator.Jobs");

  private JobLog() {}

  static void write(MpiJob job, boolean warning, String text) {
    LOG.logf(
        warning ? Logger.Level.WARN : Logger.Level.INFO,
        "%s/%s: %s",
        job.getMetadata().getNamespace(),
        job.getMetadata().getName(),
        Texts.message(text));
  }
}
