image:
  # Put in front of both repositories, for example registry.example.com/hpc.
  registry: ""
  operator: anole/operator
  # Launcher pods run it, and workers get the runtime from it.
  launcher: anole/mpi-launcher
  # Of both images. Empty means the chart's appVersion.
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

# The namespaces whose jobs are run; they must exist. Empty means all but the release's own.
watchNamespaces: []

# Install and upgrade the CRD. Turn it off in all but one release of a cluster.
installCrd: true

# Let the built-in view, edit and admin roles read and write MPIJobs.
aggregateRoles: true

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
