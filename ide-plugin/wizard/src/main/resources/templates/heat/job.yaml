# A solver that outlives its workers. Start it with Run As > MPI Job, and try Kill Worker.
apiVersion: mpi.anole.dev/v1
kind: MPIJob
metadata:
  name: heat
spec:
  image: anole/toolchain:dev
  # 3000 steps with pauses of 10 ms take about half a minute.
  command: [./heat, --size, "200", --steps, "3000", --pace, "10", --output, result.txt]
  workers: 3          # pods
  slotsPerWorker: 2   # ranks per pod
  recovery: Spawn     # the survivors of a loss spawn replacements
  sandbox:
    files:
      - path: heat.c
      - path: heal.h
  hooks:
    pre: mpicc -g -O2 -ffp-contract=off -o heat heat.c -lm
  output:
    files: [result.txt]
