# Unmodified LAMMPS that outlives the loss of a node: Anole restarts its ranks, and the input goes
# on from its last restart file. It needs a volume claim named melt that all nodes can write.
#
#   kubectl create configmap melt --from-file=examples/lammps/melt.in
#   kubectl apply -f examples/lammps/job.yaml
apiVersion: mpi.anole.dev/v1
kind: MPIJob
metadata:
  name: melt
spec:
  # Replace this with a Debian image on which `apt-get install lammps` has been run.
  image: registry.example.com/lammps:latest
  command: [lmp, -in, /input/melt.in, -log, none, -nocite]
  workingDir: /state
  workers: 3
  template:
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {mpi.anole.dev/job: melt, mpi.anole.dev/role: worker}
      containers:
        - name: worker
          volumeMounts:
            - {name: input, mountPath: /input, readOnly: true}
            - {name: state, mountPath: /state}
      volumes:
        - name: input
          configMap: {name: melt}
        - name: state
          persistentVolumeClaim: {claimName: melt}
