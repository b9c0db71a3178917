package dev.anole.eclipse.launch.run;

import java.util.List;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;

/**
 * What a launch configuration holds. All are text, and an empty one is not stored. None is a
 * credential or has to be a path of this machine, so a configuration can be shared.
 */
public enum Attribute {
  /** A path in the workspace. */
  FILE("file"),
  /** Lines: paths from the file's folder. */
  MORE_SOURCES("moreSources"),
  COMPILER_FLAGS("compilerFlags"),
  ARGUMENTS("arguments"),
  /** A flag, like the others that say "true" or nothing. */
  TYPED_INPUT("typedInput"),
  LOCAL("local"),
  CONTEXT("context"),
  NAMESPACE("namespace"),
  ANY_SITE("anySite"),
  WORKERS("workers"),
  SLOTS("slotsPerWorker"),
  RANKS("ranks"),
  SPARES("spares"),
  RECOVERY("recovery"),
  IMAGE("image"),
  /** Lines: paths from the file's folder. */
  INPUTS("inputs"),
  /** Lines: patterns. */
  OUTPUTS("outputs"),
  /** A path in the workspace. */
  OUTPUT_FOLDER("outputFolder"),
  LEAVE_OUTPUT("leaveOutput");

  private static final String TRUE = "true";

  private final String word;

  Attribute(String word) {
    this.word = word;
  }

  /** For one that stands for a field of the spec, this is that field's name. */
  String word() {
    return word;
  }

  public String text(ILaunchConfiguration stored) throws CoreException {
    return stored.getAttribute(key(), "").strip();
  }

  public boolean isSet(ILaunchConfiguration stored) throws CoreException {
    return text(stored).equals(TRUE);
  }

  List<String> lines(ILaunchConfiguration stored) throws CoreException {
    return text(stored).lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
  }

  public void set(ILaunchConfigurationWorkingCopy copy, String text) {
    copy.setAttribute(key(), text.isBlank() ? null : text.strip().replace("\r\n", "\n"));
  }

  public void set(ILaunchConfigurationWorkingCopy copy, boolean flag) {
    set(copy, flag ? TRUE : "");
  }

  private String key() {
    return "dev.anole.eclipse.launch." + word;
  }
}
