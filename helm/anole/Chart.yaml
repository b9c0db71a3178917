apiVersion: v2
name: anole
description: Runs MPI jobs on Kubernetes and keeps them alive.
type: application
version: 0.1.0
appVersion: dev
kubeVersion: ">=1.29.0-0"
