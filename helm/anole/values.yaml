image:
  # Put in front of the repositories, for example registry.example.com/hpc.
  registry: ""
  operator: anole/operator
  # Launcher pods run it, and workers get the runtime from it.
  launcher: anole/mpi-launcher
  # `anole run` compiles a source file in it. With a tag of its own, it is taken as written.
  toolchain: anole/toolchain
  # Of all these images. Empty means the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets in the release's namespace, for the operator's image.
  pullSecrets: []
  # Names of Secrets for the launcher image. Each namespace that runs jobs needs its own copy.
  jobPullSecrets: []

# Repositories whose images are built on the launcher image, with or without image.registry in
# front. Their workers need no init container, and start sooner.
imagesWithRuntime:
  - anole/examples
  - anole/mpi-launcher
  - anole/toolchain
  - anole/toolchain-mpich

# The MPI libraries that a JDL file may ask for, by tag. Images are read as image.toolchain is.
# null removes one.
flavours:
  OPENMPI: {image: anole/toolchain, version: 5.0.11}
  MPICH: {image: anole/toolchain-mpich, version: 5.0.1}
  MPICH2: {image: anole/toolchain-mpich, version: 5.0.1}

# The claim of a job that keeps output or has an uploaded sandbox, unless its spec says otherwise.
store:
  # Empty means the cluster's default.
  storageClassName: ""
  size: 10Gi

# What the operator tells users of the cluster, in the ConfigMap anole-site.
site:
  # The groups that may read it in kube-public. With watchNamespaces it is in those instead.
  readers: [system:authenticated]
  # Include nodes and StorageClasses. The operator gets a ClusterRole to list them.
  survey: true
  # Include each node's unrequested CPUs. The operator then watches all pods of the cluster, which
  # it may only without watchNamespaces.
  freeCpus: true
  # What the Requirements of a JDL file see.
  name: kubernetes
  lrmsType: kubernetes
  outboundIp: true
  # Software and hardware that every node has, such as MPI-Infiniband.
  tags: []

# The namespaces whose jobs are run; they must exist. Empty means all but the release's own.
watchNamespaces: []

# Install and upgrade the CRD. Turn it off in all but one release of a cluster.
installCrd: true

# Let the built-in view, edit and admin roles read and write MPIJobs.
aggregateRoles: true

# Make the ClusterRole NAMESPACE:RELEASE:user, which a RoleBinding grants for one namespace.
userRole: true

# A job that asks for more fails at once, and its status says why.
limits:
  # The most that a job's maxWorkers, and so its workers, may be. null allows any number.
  maxWorkers: null
  maxSpares: null
  # The service accounts that jobs may use, as NAME or NAMESPACE/NAME. A job that names none uses
  # "default". Empty allows all.
  serviceAccounts: []

networkPolicy:
  # Give the operator and each new job a NetworkPolicy, so that they work where all else is denied.
  enabled: false
  # Cover outgoing traffic too. A job then reaches DNS and storage only if another policy allows it.
  egress: true

# The rest is about the operator's pods. One leads, and the others stand by.
replicas: 2
resources:
  requests: {cpu: 100m, memory: 256Mi}
  limits: {cpu: "2", memory: 1Gi}
podAnnotations: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}
