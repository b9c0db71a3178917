apiVersion: mpi.anole.dev/v1
kind: MPIJob
metadata:
  name: heat
spec:
  image: anole/examples:dev
  command: [heat, --steps, "5000"]
  workers: 4          # pods at the start
  slotsPerWorker: 2   # ranks per pod
  maxWorkers: 6       # how far MPI_Comm_spawn may grow the job; replacements don't count
  spares: 1           # a warm idle pod, so that a replacement need not wait for one to start
  recovery: Spawn     # tell the survivors of a loss, and let them spawn replacements
