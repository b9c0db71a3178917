apiVersion: mpi.anole.dev/v1
kind: MPIJob
metadata:
  name: heat
  labels: {purpose: rehearsal}
spec:
  image: anole/examples:dev
  command: [heat, --steps, "5000"]
  workers: 4
  recovery: Spawn
  deadline: 1h
  env:
    - {name: UNIT, value: kelvin}
  resources:
    limits: {cpu: 2, memory: 1Gi}
  template:
    spec:
      containers:
        - name: heat
          volumeMounts: [{name: scratch, mountPath: /scratch}]
      volumes: [{name: scratch, emptyDir: {}}]
  hooks:
    pre: |
      make
  sandbox:
    files: [{path: "*.json"}, {path: note, text: hello}]
  output:
    files: [result.dat]
