apiVersion: mpi.anole.dev/v1
kind: MPIJob
metadata:
  name: hello
spec:
  image: anole/examples:dev
  command: [hello]
  workers: 2
  slotsPerWorker: 2
