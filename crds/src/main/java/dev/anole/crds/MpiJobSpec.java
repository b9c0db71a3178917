package dev.anole.crds;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.anole.protocol.plan.Durations;
import dev.anole.protocol.plan.Pool;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a user asks for, exactly as written. {@link JobPlans} fills in the defaults. */
@ValidationRule(
    value =
        "has(self.image) || ("
            + MpiJobSpec.HAS_CONTAINER
            + " && has("
            + MpiJobSpec.CONTAINER
            + ".image))",
    fieldPath = ".image",
    reason = "FieldValueRequired",
    message = "set image, here or in the first container of template")
@ValidationRule(
    value =
        "has(self.script) || (has(self.command) ? size(self.command) > 0 && self.command[0] != '' : ("
            + MpiJobSpec.HAS_CONTAINER
            + " && has("
            + MpiJobSpec.CONTAINER
            + ".command) && size("
            + MpiJobSpec.CONTAINER
            + ".command) > 0))",
    fieldPath = ".command",
    reason = "FieldValueRequired",
    message =
        "name the program in command, here or in the first container of template, or give a script")
@ValidationRule(
    value = "!has(self.script) || !has(self.command)",
    fieldPath = ".script",
    message = "set script or command, not both")
@ValidationRule(
    value =
        "!has(self.sandbox) || !has(self.sandbox.files) || size(self.sandbox.files) == 0 || !has(self.sandbox.upload) || !self.sandbox.upload",
    fieldPath = ".sandbox",
    message = "a sandbox has files or an upload, not both")
@ValidationRule(
    value =
        "!has(self.sandbox) || !has(self.sandbox.files) || self.sandbox.files.all(file, has(file.text) != has(file.base64))",
    fieldPath = ".sandbox.files",
    message =
        "a file in sandbox has either text or base64; only anole submit reads one with neither from your machine")
@ValidationRule(
    value =
        "!has(self.store) || !has(self.store.claimName) || !(has(self.store.storageClassName) || has(self.store.size))",
    fieldPath = ".store",
    message = "store.storageClassName and store.size do not go with store.claimName")
@ValidationRule(
    value = "!has(self.stallTimeout) || duration(self.stallTimeout) > duration('0s')",
    fieldPath = ".stallTimeout",
    message = "stallTimeout must be longer than 0s")
@ValidationRule(
    value = "!has(self.maxWorkers) || self.maxWorkers >= self.workers",
    fieldPath = ".maxWorkers",
    message = "maxWorkers must be at least workers")
@ValidationRule(
    value =
        "!has(self.ranks) || self.ranks <= self.workers * (has(self.slotsPerWorker) ? self.slotsPerWorker : 1)",
    fieldPath = ".ranks",
    message = "ranks must be at most workers times slotsPerWorker")
@ValidationRule(
    value = "!has(self.workerLease) || duration(self.workerLease) >= duration('1s')",
    fieldPath = ".workerLease",
    message = "workerLease must be at least 1s")
@ValidationRule(
    value = "!has(self.spawnTimeout) || duration(self.spawnTimeout) > duration('0s')",
    fieldPath = ".spawnTimeout",
    message = "spawnTimeout must be longer than 0s")
@ValidationRule(
    value = "!has(self.recoveryTimeout) || duration(self.recoveryTimeout) > duration('0s')",
    fieldPath = ".recoveryTimeout",
    message = "recoveryTimeout must be longer than 0s")
@ValidationRule(
    value = "!has(self.deadline) || duration(self.deadline) > duration('0s')",
    fieldPath = ".deadline",
    message = "deadline must be longer than 0s")
@ValidationRule(
    value =
        "!has(self.warning) || !has(self.warning.grace) || duration(self.warning.grace) > duration('0s')",
    fieldPath = ".warning.grace",
    message = "warning.grace must be longer than 0s")
public record MpiJobSpec(
    @JsonPropertyDescription(
            "The workers' image, with glibc, the program and its MPI library. Required unless the first container of `template` has one.")
        @Size(min = 1)
        @Nullable String image,
    @JsonPropertyDescription(
            "The program and its arguments. Every rank gets them as written: no shell reads them, and `$(NAME)` is not expanded. Required unless there is a `script`, or the first container of `template` has a `command`, which then runs with that container's `args`.")
        @Nullable List<String> command,
    @JsonPropertyDescription("How many worker pods the job starts with.")
        @Required
        @Min(1)
        @Max(Pool.MOST_WORKERS)
        int workers,
    @JsonPropertyDescription("How many ranks fit on one worker. Default: `1`.")
        @Min(1)
        @Max(Pool.MOST_SLOTS)
        @Nullable Integer slotsPerWorker,
    @JsonPropertyDescription(
            "How far `MPI_Comm_spawn` may grow the job. Spares and lost workers do not count. Default: `workers`.")
        @Min(1)
        @Max(Pool.MOST_WORKERS)
        @Nullable Integer maxWorkers,
    @JsonPropertyDescription(
            "How many idle pods to keep warm, so that a replacement need not wait for a pod to start. Default: `0`.")
        @Min(0)
        @Max(Pool.MOST_WORKERS)
        @Nullable Integer spares,
    @JsonPropertyDescription(
            "What happens when a worker is lost. `Spawn`: the survivors are told and spawn replacements; if they do not heal, the job restarts. `Restart`: all ranks start again, on the pods that are still warm. `None`: the job fails. Default: `Restart`.")
        @Nullable RecoveryPolicy recovery,
    @JsonPropertyDescription(
            "The size of the first `MPI_COMM_WORLD`. Slots left over are for spawning. Default: `workers * slotsPerWorker`.")
        @Min(1)
        @Nullable Integer ranks,
    @JsonPropertyDescription(
            "Environment variables of the ranks, as in a container. They follow those of `template`, and win over them.")
        @Nullable List<EnvVar> env,
    @JsonPropertyDescription(
            "What each worker requests and is limited to, as in a container; it replaces the resources in `template`. Write half a CPU as `500m`. Unless a worker requests a whole CPU per slot, its ranks yield the CPU while they wait.")
        @Nullable ResourceRequirements resources,
    @JsonPropertyDescription(
            "The ranks' working directory. Without it, that of `template` or of the image applies.")
        @Nullable String workingDir,
    @JsonPropertyDescription(
            "A pod template for the workers: volumes, devices, affinity, sidecars and the rest. Its first container runs the ranks. Of its metadata, labels and annotations are used. `restartPolicy` is always `Never`, and `hostname` the pod's name.")
        @Nullable PodTemplateSpec template,
    @JsonPropertyDescription(
            "The launcher pod, which coordinates the job and whose log is the job's output. From `template` it inherits pull secrets, tolerations, the priority class and the service account, though not its token.")
        @Nullable LauncherSpec launcher,
    @JsonPropertyDescription(
            "Where workers get Anole's runtime. `Injected`: an init container copies it in. `FromImage`: the image is built on `anole/mpi-launcher` and has it, so its pods start sooner. Without this field it is `Injected`, unless the chart's `imagesWithRuntime` lists the image.")
        @Nullable RuntimeSource runtime,
    @JsonPropertyDescription(
            "How long `MPI_Comm_spawn` waits for new workers before it returns an error. A spawn that replaces lost workers waits as long as it takes. Default: `5m`.")
        @Pattern(Durations.PATTERN)
        @Size(max = Durations.LONGEST_TEXT)
        @Nullable String spawnTimeout,
    @JsonPropertyDescription(
            "How long a worker may be silent before it is lost; at least `1s`. Default: `10s`.")
        @Pattern(Durations.PATTERN)
        @Size(max = Durations.LONGEST_TEXT)
        @Nullable String workerLease,
    @JsonPropertyDescription(
            "Under `Spawn`, how long the program has to finish a repair that a second loss has hit, before the job restarts. Default: `1m`.")
        @Pattern(Durations.PATTERN)
        @Size(max = Durations.LONGEST_TEXT)
        @Nullable String recoveryTimeout,
    @JsonPropertyDescription(
            "How many failures in a row the job recovers from. Evictions, preemptions and lost launchers are not failures. Ten minutes without one start the count afresh. Default: `10`.")
        @Min(0)
        @Max(Integer.MAX_VALUE)
        @Nullable Integer failureLimit,
    @JsonPropertyDescription(
            "The program's own exit codes that restart the job instead of failing it. Write 128 + N for signal N; `137` also covers a kill for memory. Each such restart counts toward `failureLimit`.")
        @Size(max = MpiJobSpec.HIGHEST_EXIT_CODE)
        @Nullable List<Integer> restartOn,
    @JsonPropertyDescription(
            "A signal for every rank before an eviction, a suspension or the deadline, so that it can save its work. An exit after it is never success. Without this field, ranks get no warning.")
        @Nullable WarningSpec warning,
    @JsonPropertyDescription(
            "How long after `status.startTime` the job fails with `DeadlineExceeded`, whether or not its pods have started. It does not run while the job is queued or suspended, and starts afresh on resuming. The warning comes `warning.grace` earlier, or halfway if the grace is no shorter than the deadline; the grace is not cut short.")
        @Pattern(Durations.PATTERN)
        @Size(max = Durations.LONGEST_TEXT)
        @Nullable String deadline,
    @JsonPropertyDescription(
            "`true` warns and stops the ranks, and removes the workers. `false` starts the program again on new ones, with `ANOLE_RESTARTS` counted up. Default: `false`.")
        @Nullable Boolean suspend,
    @JsonPropertyDescription(
            "How long after its end the job is deleted, with its pods and so its output. Output in the job's own claim must have been fetched first, and jobs that are queued behind it must have left the queue. Without this field it stays.")
        @Pattern(Durations.PATTERN)
        @Size(max = Durations.LONGEST_TEXT)
        @Nullable String ttlAfterFinished,
    @JsonPropertyDescription(
            "In place of `command`: runs once, on the first worker, and calls `mpirun` for each step. Unless it starts with `#!`, it is run by `bash -e`, or by `sh -e` in an image without bash.")
        @Size(min = 1)
        @Nullable String script,
    @JsonPropertyDescription(
            "Files for every worker. The ranks run in the folder that holds them, unless `workingDir` names another; `ANOLE_SANDBOX` always has its path.")
        @Nullable SandboxSpec sandbox,
    @JsonPropertyDescription("Keeps the whole log, and the files named here, for `anole output`.")
        @Nullable OutputSpec output,
    @JsonPropertyDescription("The volume for `output` and for an uploaded sandbox.")
        @Nullable StoreSpec store,
    @JsonPropertyDescription("Scripts before and after the program. They are run as `script` is.")
        @Nullable HooksSpec hooks,
    @JsonPropertyDescription(
            "Whether rank 0, or the script, reads what `anole run` or `anole attach` sends. Otherwise its standard input is empty. Default: `false`.")
        @Nullable Boolean stdin,
    @JsonPropertyDescription(
            "How long the ranks may print nothing. Their stacks then go to the log, and the program fails with code 124, which `restartOn` may list. Without this field they may take any time.")
        @Pattern(Durations.PATTERN)
        @Size(max = Durations.LONGEST_TEXT)
        @Nullable String stallTimeout,
    @JsonPropertyDescription(
            "Jobs of this namespace that must succeed first. Until then this one is `Queued`; if one fails, is missing for five minutes or waits for this one in turn, this one fails.")
        @Size(max = 1000)
        @Nullable List<String> after,
    @JsonPropertyDescription(
            "`true` ends the job as `Failed`, with the reason `Cancelled`. Unlike deleting it, that keeps its log and output. It cannot be taken back.")
        @Nullable Boolean cancel) {

  static final int HIGHEST_EXIT_CODE = 255;

  static final String CONTAINER = "self.template.spec.containers[0]";
  static final String HAS_CONTAINER =
      "has(self.template) && has(self.template.spec) && has(self.template.spec.containers) && size(self.template.spec.containers) > 0";
}
