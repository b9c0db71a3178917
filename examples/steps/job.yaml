# A job script with two MPI steps, of which the second reads what the first wrote: anole run -f job.yaml
apiVersion: mpi.anole.dev/v1
kind: MPIJob
metadata:
  name: steps
spec:
  image: anole/toolchain:dev
  workers: 2
  slotsPerWorker: 2
  sandbox:
    files:
      - path: primes.c    # no content here, so anole reads it from beside this file
  script: |
    mpicc -O2 -o primes primes.c
    echo 100000 > limit.txt
    mpirun -n 4 ./primes limit.txt > first.txt
    mpirun -N 1 ./primes first.txt > second.txt
    echo "$(cat first.txt) primes up to $(cat limit.txt), and $(cat second.txt) up to that"
  output:
    files: [first.txt, second.txt]
