# Divide and conquer: one rank becomes eight, and the job grows from one worker to four.
apiVersion: mpi.anole.dev/v1
kind: MPIJob
metadata:
  name: divide
spec:
  image: anole/toolchain:dev
  # The limit, how often the range is halved, and the file for the answer.
  command: [./divide, "2000000", "3", primes.txt]
  ranks: 1
  workers: 1
  slotsPerWorker: 2
  maxWorkers: 4   # how far MPI_Comm_spawn may grow the job
  sandbox:
    files:
      - path: divide.c
  hooks:
    pre: mpicc -g -O2 -o divide divide.c
  output:
    files: [primes.txt]
