# One rank grows the job from one pod to four. The program comes from a ConfigMap:
#
#   kubectl create configmap pi --from-file=examples/mpi4py/pi.py
#   kubectl apply -f examples/mpi4py/job.yaml
apiVersion: mpi.anole.dev/v1
kind: MPIJob
metadata:
  name: pi
spec:
  # Replace this with any glibc image that has python, mpi4py and Open MPI. It needs no Anole.
  image: registry.example.com/mpi4py:latest
  command: [python, /program/pi.py, "3"]
  workers: 1
  maxWorkers: 4
  template:
    spec:
      containers:
        - name: worker
          volumeMounts:
            - {name: program, mountPath: /program, readOnly: true}
      volumes:
        - name: program
          configMap: {name: pi}
