package dev.anole.eclipse.launch.links;

import org.eclipse.ui.console.IHyperlink;

/** A link in a console to a line of a job's sources. */
public record SourceLink(SourceOpener sources, String path, int line) implements IHyperlink {
  @Override
  public void linkEntered() {}

  @Override
  public void linkExited() {}

  @Override
  public void linkActivated() {
    sources.open(path, line);
  }
}
