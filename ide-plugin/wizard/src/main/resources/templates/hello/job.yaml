# Every rank says where it runs. To start it: Run As > MPI Job.
apiVersion: mpi.anole.dev/v1
kind: MPIJob
metadata:
  name: hello
spec:
  image: anole/toolchain:dev
  workers: 2          # pods
  slotsPerWorker: 2   # ranks per pod
  sandbox:            # goes to every worker
    files:
      - path: hello.c
  hooks:
    pre: mpicc -g -O2 -o hello hello.c
  script: |
    mpirun ./hello > greetings.txt
    cat greetings.txt
  output:             # comes back into the workspace
    files: [greetings.txt]
