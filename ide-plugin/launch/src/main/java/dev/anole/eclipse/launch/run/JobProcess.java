package dev.anole.eclipse.launch.run;

import java.util.HashMap;
import java.util.Map;
import org.eclipse.core.runtime.PlatformObject;
import org.eclipse.core.runtime.Status;
import org.eclipse.debug.core.DebugEvent;
import org.eclipse.debug.core.DebugException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.model.IProcess;
import org.eclipse.debug.core.model.IStreamsProxy;
import org.jspecify.annotations.Nullable;

/** A job, as the debug framework sees it. */
class JobProcess extends PlatformObject implements IProcess {
  private final ILaunch launch;
  private final String label;
  private final Runnable terminator;
  private final Map<String, String> attributes = new HashMap<>();
  private boolean over;
  private @Nullable Integer exitCode;

  /** {@code terminator} must not block, since the UI thread may call it. */
  JobProcess(ILaunch launch, String label, Runnable terminator) {
    this.launch = launch;
    this.label = label;
    this.terminator = terminator;
    attributes.put(ATTR_PROCESS_TYPE, JobConfiguration.TYPE);
  }

  void register() {
    launch.addProcess(this);
    fire(DebugEvent.CREATE);
  }

  /** Without a code, the job's end was not seen. Only the first call counts. */
  void end(@Nullable Integer code) {
    synchronized (this) {
      if (over) {
        return;
      }
      over = true;
      exitCode = code;
    }
    afterEnd(code);
    fire(DebugEvent.TERMINATE);
  }

  void afterEnd(@Nullable Integer code) {}

  private void fire(int kind) {
    DebugPlugin debug = DebugPlugin.getDefault();
    if (debug != null) {
      debug.fireDebugEventSet(new DebugEvent[] {new DebugEvent(this, kind)});
    }
  }

  @Override
  public boolean canTerminate() {
    return !isTerminated();
  }

  @Override
  public synchronized boolean isTerminated() {
    return over;
  }

  @Override
  public void terminate() {
    if (canTerminate()) {
      terminator.run();
    }
  }

  @Override
  public synchronized int getExitValue() throws DebugException {
    if (exitCode == null) {
      throw new DebugException(Status.error("The end of " + label + " has not been seen."));
    }
    return exitCode;
  }

  @Override
  public String getLabel() {
    return label;
  }

  @Override
  public ILaunch getLaunch() {
    return launch;
  }

  /** None, so that Eclipse makes no console of its own. */
  @Override
  public @Nullable IStreamsProxy getStreamsProxy() {
    return null;
  }

  @Override
  public synchronized void setAttribute(String key, String value) {
    attributes.put(key, value);
  }

  @Override
  public synchronized @Nullable String getAttribute(String key) {
    return attributes.get(key);
  }

  @Override
  public <T> T getAdapter(Class<T> type) {
    if (type == ILaunch.class) {
      return type.cast(launch);
    }
    return type == ILaunchConfiguration.class
        ? type.cast(launch.getLaunchConfiguration())
        : super.getAdapter(type);
  }
}
