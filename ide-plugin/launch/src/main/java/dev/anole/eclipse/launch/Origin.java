package dev.anole.eclipse.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.anole.eclipse.core.JobHandle;
import dev.anole.eclipse.launch.links.JobSources;
import dev.anole.eclipse.launch.run.JobConfiguration;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IWorkspaceRoot;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ILog;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.Platform;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.osgi.framework.FrameworkUtil;

/** How this workspace has submitted a job. It is kept on disk, so ask off the UI thread. */
public final class Origin {
  private static final Duration KEPT_FOR = Duration.ofDays(365);

  private static final String FILE = "file";
  private static final String CONFIGURATION = "configuration";
  private static final String NAME_IN_FILE = "nameInFile";
  private static final String OUTPUT_PARENT = "outputParent";
  private static final String FETCHED_INTO = "fetchedInto";
  private static final String SANDBOX = "sandbox/";

  private final Properties facts;

  private Origin(Properties facts) {
    this.facts = facts;
  }

  public static Optional<Origin> of(JobHandle job) {
    Properties facts = new Properties();
    try (Reader in = Files.newBufferedReader(record(job))) {
      facts.load(in);
    } catch (IOException | IllegalArgumentException none) {
      return Optional.empty();
    }
    return facts.containsKey(FILE) ? Optional.of(new Origin(facts)) : Optional.empty();
  }

  /** {@code nameInFile} is the job's name before it was made unique. */
  public static Origin of(JobConfiguration launched, String nameInFile, JobSources sources)
      throws CoreException {
    Properties facts = new Properties();
    facts.setProperty(FILE, launched.file().getFullPath().toPortableString());
    facts.setProperty(NAME_IN_FILE, nameInFile);
    facts.setProperty(OUTPUT_PARENT, launched.outputParent().getFullPath().toPortableString());
    ILaunchConfiguration saved =
        launched.stored() instanceof ILaunchConfigurationWorkingCopy copy
            ? copy.getOriginal()
            : launched.stored();
    if (saved != null) {
      facts.setProperty(CONFIGURATION, saved.getMemento());
    }
    sources.sandbox().forEach((path, file) -> facts.setProperty(SANDBOX + path, file.toString()));
    return new Origin(facts);
  }

  /** The manifest, JDL or source file. It may have been deleted since. */
  public IFile file() {
    IFile file = root().getFile(path(FILE));
    try {
      Optional<ILaunchConfiguration> followed = file.exists() ? Optional.empty() : configuration();
      return followed.isPresent() ? new JobConfiguration(followed.get()).file() : file;
    } catch (CoreException e) {
      return file;
    }
  }

  /** Empty if it has been deleted or renamed, or was never saved. */
  public Optional<ILaunchConfiguration> configuration() {
    if (!facts.containsKey(CONFIGURATION)) {
      return Optional.empty();
    }
    try {
      return Optional.of(
              DebugPlugin.getDefault()
                  .getLaunchManager()
                  .getLaunchConfiguration(facts.getProperty(CONFIGURATION)))
          .filter(ILaunchConfiguration::exists);
    } catch (CoreException e) {
      return Optional.empty();
    }
  }

  String nameInFile() {
    return facts.getProperty(NAME_IN_FILE, "");
  }

  JobSources sources() {
    Map<String, Path> sandbox = new HashMap<>();
    facts.stringPropertyNames().stream()
        .filter(key -> key.startsWith(SANDBOX))
        .forEach(
            key -> sandbox.put(key.substring(SANDBOX.length()), Path.of(facts.getProperty(key))));
    return new JobSources(file(), sandbox);
  }

  /** Where the job's own folder for output goes. */
  IContainer outputParent() {
    IFile launched = root().getFile(path(FILE));
    return path(OUTPUT_PARENT).equals(launched.getParent().getFullPath())
        ? file().getParent()
        : Outputs.container(path(OUTPUT_PARENT));
  }

  Optional<IContainer> fetchedInto() {
    return facts.containsKey(FETCHED_INTO)
        ? Optional.of(Outputs.container(path(FETCHED_INTO)))
        : Optional.empty();
  }

  void noteFetch(JobHandle job, IContainer folder) {
    facts.setProperty(FETCHED_INTO, folder.getFullPath().toPortableString());
    write(job);
  }

  /** Makes it the origin of a job that has just been created. */
  public void saveFor(JobHandle job) {
    facts.remove(FETCHED_INTO);
    write(job);
  }

  /** The job runs by now, so a failure here must not make its launch fail. */
  private void write(JobHandle job) {
    try {
      Path scratch = Files.createTempFile(Files.createDirectories(folder()), "new", "");
      try (Writer out = Files.newBufferedWriter(scratch)) {
        facts.store(out, null);
      }
      Files.move(scratch, record(job), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      ILog.of(Origin.class).error("Cannot record where " + job.name() + " came from.", e);
    }
  }

  public static void forgetOld() {
    long limit = Instant.now().minus(KEPT_FOR).toEpochMilli();
    try (Stream<Path> records = Files.list(folder())) {
      for (Path old : records.filter(each -> each.toFile().lastModified() < limit).toList()) {
        Files.deleteIfExists(old);
      }
    } catch (IOException e) {
      // There are none yet, or they stay a little longer.
    }
  }

  private IPath path(String key) {
    return IPath.fromPortableString(facts.getProperty(key));
  }

  private static Path record(JobHandle job) {
    return folder().resolve(URLEncoder.encode(job.uid(), UTF_8) + ".properties");
  }

  private static Path folder() {
    return Platform.getStateLocation(FrameworkUtil.getBundle(Origin.class))
        .toPath()
        .resolve("origins");
  }

  private static IWorkspaceRoot root() {
    return ResourcesPlugin.getWorkspace().getRoot();
  }
}
