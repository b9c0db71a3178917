package dev.anole.protocol.manager;

import java.util.ArrayList;
import java.util.List;

/**
 * A copy of the runtime, and how to start its programs.
 *
 * @param root the folder that holds it, as the started program will see it
 */
public record RuntimeLayout(String root) {
  /** Where {@code anole/mpi-launcher}, and so every image built on it, has the runtime. */
  public static final RuntimeLayout IN_IMAGE = new RuntimeLayout("/opt/anole");

  /** What an agent needs of the runtime's folder. */
  public static final List<String> AGENT_PARTS =
      List.of("bin", "java", "lib", "native", "agent.aot");

  /** The system property that tells a started program the root. */
  public static final String ROOT_PROPERTY = "anole.runtime";

  /** Both programs live briefly or idle, so these favour a quick start and little memory. */
  private static final List<String> SHARED_OPTIONS =
      List.of(
          // Picks the serial collector, yet does not clash with an image's JAVA_TOOL_OPTIONS.
          "-XX:+NeverActAsServerClassMachine",
          "-XX:TieredStopAtLevel=1",
          // Pods that start together compete for cores, so compile only what is really hot.
          "-XX:+UnlockDiagnosticVMOptions",
          "-XX:-AOTRecordTraining",
          "-XX:-AOTReplayTraining",
          "-XX:Tier3InvocationThreshold=1000",
          "-XX:Tier3MinInvocationThreshold=500",
          "-XX:Tier3CompileThreshold=15000",
          "-XX:-UsePerfData",
          "-XX:+DisableAttachMechanism",
          "-XX:+ExitOnOutOfMemoryError",
          "-Xms8m",
          "-Xmn3m",
          // Standard output belongs to the job.
          "-XX:+DisplayVMOutputToStderr",
          "-Xlog:disable",
          // Reflection through method handles costs more to set up than it ever saves here.
          "-Djdk.reflect.useNativeAccessorOnly=true",
          "--enable-native-access=ALL-UNNAMED");

  /** A program of the runtime. */
  public enum Program {
    COORDINATOR("dev.anole.runtime.coordinator.CoordinatorMain", "-XX:MaxRAMPercentage=60"),
    AGENT("dev.anole.runtime.agent.AgentMain", "-Xmx256m"),
    /** Without a credential it only shows what it holds. It ends by itself when it has no use. */
    STORE("dev.anole.runtime.store.StoreMain", "-XX:MaxRAMPercentage=60"),
    /** Joins its standard input and output to the door of the pod's coordinator or store. */
    RELAY("dev.anole.runtime.door.RelayMain", "-Xmx16m"),
    /** The {@code mpirun} of job scripts. */
    MPIRUN("dev.anole.runtime.mpirun.MpirunMain", "-Xmx64m"),
    /** Lets a job script fetch a file from another worker. */
    COPY("dev.anole.runtime.mpirun.CopyMain", "-Xmx16m"),
    /** Reads a stopped rank's stack for its agent. */
    UNWINDER("dev.anole.runtime.debug.UnwinderMain", "-Xmx32m");

    private final String mainClass;
    private final String heapOption;

    Program(String mainClass, String heapOption) {
      this.mainClass = mainClass;
      this.heapOption = heapOption;
    }
  }

  /** The command line that starts a program. */
  public List<String> command(Program program) {
    return command(program, "-XX:AOTCache=" + cache(program));
  }

  /** As {@link #command}, but the run ends by writing the cache that makes later starts quick. */
  public List<String> trainingCommand(Program program) {
    return command(program, "-XX:AOTCacheOutput=" + cache(program));
  }

  private List<String> command(Program program, String cacheOption) {
    List<String> command = new ArrayList<>();
    command.add(root + "/java/bin/java");
    command.addAll(SHARED_OPTIONS);
    command.add(program.heapOption);
    command.add(cacheOption);
    command.add("-D" + ROOT_PROPERTY + "=" + root);
    command.add("-cp");
    command.add(root + "/lib/anole-runtime.jar:" + root + "/lib/anole-protocol.jar");
    command.add(program.mainClass);
    return command;
  }

  /** The prefix under which the runtime's own libpmix and OpenSSL are installed. */
  public String nativePrefix() {
    return root + "/native";
  }

  private String cache(Program program) {
    return switch (program) {
      case AGENT, MPIRUN, COPY, UNWINDER -> root + "/agent.aot";
      case COORDINATOR, STORE, RELAY -> root + "/coordinator.aot";
    };
  }
}
