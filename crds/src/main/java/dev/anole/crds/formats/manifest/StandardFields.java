package dev.anole.crds.formats.manifest;

import java.util.Comparator;
import java.util.Map;
import java.util.stream.Collectors;

/** Describes the commonest of Kubernetes' own fields, of which the CRD has only the types. */
final class StandardFields {
  /** By the end of the field's path, in which a list's items have no name. */
  private static final Map<String, String> DESCRIPTIONS =
      """
      job.apiVersion | Always mpi.anole.dev/v1.
      job.kind | Always MPIJob.
      job.metadata | The job's name, and optionally its namespace, labels and annotations.
      job.metadata.name | The job's name: at most 48 lower-case letters, digits and `-`.
      job.metadata.generateName | In place of `name`: the start of a name, to which random letters are added.
      job.metadata.namespace | The namespace that the job runs in.
      metadata.labels | Short names and values by which objects are selected.
      metadata.annotations | Names and values for tools, of any length.
      template.metadata | Labels and annotations for the workers' pods.
      template.spec | The workers' pod, as for any pod.
      spec.containers | The pod's containers. The first runs the ranks.
      spec.initContainers | Containers that run to their end, one by one, before the others start.
      spec.volumes | Storage that the containers can mount.
      spec.nodeSelector | Labels that the node must have.
      spec.affinity | Rules for which nodes the pod goes to, and beside which pods.
      spec.tolerations | Taints of nodes that do not keep the pod away.
      spec.topologySpreadConstraints | How evenly the pods are spread over nodes or zones.
      spec.imagePullSecrets | Secrets with the credentials for private registries.
      spec.serviceAccountName | The service account that the pod runs as.
      spec.priorityClassName | The class that decides which pods are placed first, and may preempt others.
      spec.hostNetwork | Whether the pod uses its node's network directly.
      spec.dnsPolicy | One of ClusterFirst, ClusterFirstWithHostNet, Default, None.
      spec.terminationGracePeriodSeconds | How long the pod may take to stop before it is killed.
      securityContext | The user, privileges and confinement to run with.
      containers.name | The container's name, which is unique in the pod.
      containers.image | The container's image.
      containers.command | The program, in place of the image's entry point.
      containers.args | The program's arguments.
      containers.env | Environment variables.
      containers.envFrom | ConfigMaps and Secrets whose entries all become environment variables.
      containers.resources | What the container requests and is limited to.
      imagePullPolicy | When the image is pulled. One of Always, IfNotPresent, Never.
      env.name | The variable's name.
      env.value | The variable's value. A number needs quotes.
      env.valueFrom | In place of `value`: an entry of a Secret or ConfigMap, or a field of the pod.
      resources.requests | What is reserved on the node, such as `cpu: 500m` and `memory: 4Gi`.
      resources.limits | The most that may be used, and devices such as `nvidia.com/gpu: 1`.
      volumeMounts | Where the pod's volumes appear in the container.
      volumeMounts.name | The name of one of the pod's `volumes`.
      volumeMounts.mountPath | The folder in the container.
      volumeMounts.subPath | A part of the volume to mount in place of all of it.
      volumeMounts.readOnly | Whether writing is refused.
      volumes.name | The name by which `volumeMounts` refer to it.
      volumes.emptyDir | A scratch folder that lasts as long as the pod.
      volumes.configMap | The entries of a ConfigMap, as files.
      volumes.secret | The entries of a Secret, as files.
      volumes.hostPath | A file or folder of the node.
      volumes.persistentVolumeClaim | Storage that outlasts the pod.
      emptyDir.medium | `Memory` keeps the folder in memory, as `/dev/shm` needs.
      persistentVolumeClaim.claimName | A claim in the job's namespace.
      tolerations.operator | One of Equal, Exists.
      tolerations.effect | One of NoSchedule, PreferNoSchedule, NoExecute.
      matchExpressions.operator | One of In, NotIn, Exists, DoesNotExist.
      nodeSelectorTerms.matchExpressions.operator | One of In, NotIn, Exists, DoesNotExist, Gt, Lt.
      topologyKey | The label of nodes that says which are together, such as `kubernetes.io/hostname`.
      whenUnsatisfiable | One of DoNotSchedule, ScheduleAnyway.
      ports.protocol | One of TCP, UDP, SCTP.
      """
          .lines()
          .map(line -> line.split(" [|] ", 2))
          .collect(Collectors.toMap(parts -> "." + parts[0], parts -> parts[1]));

  private StandardFields() {}

  /** For a path such as ".job.spec.env.name"; empty if it is not a common one. */
  static String describe(String path) {
    return DESCRIPTIONS.entrySet().stream()
        .filter(field -> path.endsWith(field.getKey()))
        .max(Comparator.comparingInt(field -> field.getKey().length()))
        .map(Map.Entry::getValue)
        .orElse("");
  }
}
