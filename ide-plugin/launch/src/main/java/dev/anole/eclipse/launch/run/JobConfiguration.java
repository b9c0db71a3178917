package dev.anole.eclipse.launch.run;

import dev.anole.client.connection.Target;
import dev.anole.client.submit.Overrides;
import dev.anole.client.submit.Recipe;
import dev.anole.eclipse.core.Settings;
import dev.anole.eclipse.launch.Outputs;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IWorkspaceRoot;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.variables.VariablesPlugin;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationType;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;

/** What a launch configuration means. A wrong value gives a CoreException with a sentence. */
public record JobConfiguration(ILaunchConfiguration stored) {
  public static final String TYPE = "dev.anole.eclipse.launch.job";

  /** As manifests spell them. */
  public static final List<String> RECOVERIES = List.of("Spawn", "Restart", "None");

  public static ILaunchConfigurationType type() {
    return manager().getLaunchConfigurationType(TYPE);
  }

  public static List<ILaunchConfiguration> all() throws CoreException {
    return List.of(manager().getLaunchConfigurations(type()));
  }

  /** A new one, not yet saved. */
  public static ILaunchConfigurationWorkingCopy create(IFile file, boolean local)
      throws CoreException {
    ILaunchConfigurationWorkingCopy copy = type().newInstance(null, freeName(file, local));
    setDefaults(copy, file);
    Attribute.LOCAL.set(copy, local);
    return copy;
  }

  public static String freeName(IFile file, boolean local) {
    return manager().generateLaunchConfigurationName(file.getName() + (local ? " locally" : ""));
  }

  public static void setDefaults(ILaunchConfigurationWorkingCopy copy, IFile file) {
    Attribute.FILE.set(copy, file.getFullPath().toString());
    // A job file says for itself whether its program reads.
    Attribute.TYPED_INPUT.set(copy, Recipe.isSource(file.getName()));
    mapToFile(copy);
  }

  /** Lets Eclipse find it by its file, and hide it when that file's project is closed. */
  public static void mapToFile(ILaunchConfigurationWorkingCopy copy) {
    try {
      copy.setMappedResources(new IResource[] {new JobConfiguration(copy).file()});
    } catch (CoreException noFile) {
      copy.setMappedResources(null);
    }
  }

  public IFile file() throws CoreException {
    String path = Attribute.FILE.text(stored);
    if (path.isEmpty()) {
      throw wrong("Choose a manifest, a JDL file or a source file.");
    } else if (root().findMember(IPath.forPosix(path)) instanceof IFile file) {
      return file;
    }
    throw wrong("The workspace has no file " + path + ".");
  }

  public boolean isLocal() throws CoreException {
    return Attribute.LOCAL.isSet(stored);
  }

  public boolean fetches() throws CoreException {
    return !Attribute.LEAVE_OUTPUT.isSet(stored);
  }

  /** The folder, which need not exist yet, in which each job gets one of its own. */
  public IContainer outputParent() throws CoreException {
    String text = Attribute.OUTPUT_FOLDER.text(stored);
    if (text.isEmpty()) {
      return file().getParent();
    }
    IPath path = IPath.forPosix(text).makeAbsolute();
    int kind = IResource.FOLDER | IResource.PROJECT;
    if (!root().getWorkspace().validatePath(path.toString(), kind).isOK()
        || !root().getProject(path.segment(0)).isAccessible()
        || root().findMember(path) instanceof IFile) {
      throw wrong("The output needs a folder of an open project, and " + text + " is none.");
    }
    return Outputs.container(path);
  }

  /** As with kubectl, a manifest that names a namespace goes there. */
  Target target(Optional<String> inFile) throws CoreException {
    String chosen = Attribute.NAMESPACE.text(stored);
    if (inFile.isPresent() && !chosen.isEmpty() && !chosen.equals(inFile.get())) {
      throw wrong(
          "The file names the namespace %s, and the launch configuration names %s."
              .formatted(inFile.get(), chosen));
    }
    return target(Attribute.CONTEXT.text(stored), inFile.orElse(chosen));
  }

  /** What is empty comes from the preferences, whose namespace belongs to their context. */
  public static Target target(String context, String namespace) {
    String preferred = Settings.get(Settings.CONTEXT);
    return context.isEmpty() || context.equals(preferred)
        ? Settings.target(
            preferred, namespace.isEmpty() ? Settings.get(Settings.NAMESPACE) : namespace)
        : Settings.target(context, namespace);
  }

  public Recipe recipe() throws CoreException {
    Map<String, String> environment = new TreeMap<>();
    for (var variable :
        stored
            .getAttribute(ILaunchManager.ATTR_ENVIRONMENT_VARIABLES, Map.<String, String>of())
            .entrySet()) {
      environment.put(variable.getKey(), expanded(variable.getValue()));
    }
    return new Recipe(
        Outputs.location(file()),
        paths(Attribute.MORE_SOURCES),
        words(Attribute.COMPILER_FLAGS),
        paths(Attribute.INPUTS),
        Attribute.ANY_SITE.isSet(stored),
        new Overrides(
            fields(), words(Attribute.ARGUMENTS), Attribute.OUTPUTS.lines(stored), environment));
  }

  /** Those of the spec that it replaces. */
  public Map<String, Object> fields() throws CoreException {
    Map<String, Object> fields = new HashMap<>();
    putNumber(fields, Attribute.WORKERS, "Workers", 1);
    putNumber(fields, Attribute.SLOTS, "Slots per worker", 1);
    putNumber(fields, Attribute.RANKS, "Ranks", 1);
    putNumber(fields, Attribute.SPARES, "Spares", 0);
    String recovery = Attribute.RECOVERY.text(stored);
    if (!recovery.isEmpty() && !RECOVERIES.contains(recovery)) {
      throw wrong("Recovery must be Spawn, Restart or None, and not " + recovery + ".");
    }
    for (Attribute attribute : List.of(Attribute.RECOVERY, Attribute.IMAGE)) {
      if (!attribute.text(stored).isEmpty()) {
        fields.put(attribute.word(), attribute.text(stored));
      }
    }
    if (Attribute.TYPED_INPUT.isSet(stored)) {
      fields.put("stdin", true);
    }
    return fields;
  }

  private void putNumber(Map<String, Object> fields, Attribute attribute, String label, int least)
      throws CoreException {
    String text = attribute.text(stored);
    if (text.matches("\\d{1,9}") && Integer.parseInt(text) >= least) {
      fields.put(attribute.word(), Integer.valueOf(text));
    } else if (!text.isEmpty()) {
      throw wrong(label + " must be a whole number from " + least + " up, or empty.");
    }
  }

  private List<String> words(Attribute attribute) throws CoreException {
    return List.of(DebugPlugin.parseArguments(expanded(attribute.text(stored))));
  }

  private List<Path> paths(Attribute attribute) throws CoreException {
    try {
      return attribute.lines(stored).stream().map(Path::of).toList();
    } catch (InvalidPathException e) {
      throw wrong(e.getInput() + " is not a path on this machine.");
    }
  }

  /** Eclipse's own variables, as in every launch. Any other, such as ${HOME}, stays as it is. */
  private static String expanded(String text) throws CoreException {
    return VariablesPlugin.getDefault()
        .getStringVariableManager()
        .performStringSubstitution(text, false);
  }

  private static CoreException wrong(String sentence) {
    return new CoreException(Status.error(sentence));
  }

  private static IWorkspaceRoot root() {
    return ResourcesPlugin.getWorkspace().getRoot();
  }

  private static ILaunchManager manager() {
    return DebugPlugin.getDefault().getLaunchManager();
  }
}
