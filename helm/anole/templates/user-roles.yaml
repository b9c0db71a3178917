{{- if .Values.aggregateRoles }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: "{{ include "anole.qualifiedName" . }}:view"
  labels:
    {{- include "anole.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups: [mpi.anole.dev]
    resources: [mpijobs, mpijobs/status]
    verbs: [get, list, watch]
---
# Whoever has edit may create pods, which is all that creating a job amounts to.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: "{{ include "anole.qualifiedName" . }}:edit"
  labels:
    {{- include "anole.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
  - apiGroups: [mpi.anole.dev]
    resources: [mpijobs]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
{{- end }}
{{- if .Values.userRole }}
---
# All that the anole command needs. A RoleBinding grants it for one namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: "{{ include "anole.qualifiedName" . }}:user"
  labels: {{- include "anole.labels" . | nindent 4 }}
rules:
  - apiGroups: [mpi.anole.dev]
    resources: [mpijobs]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [""]
    resources: [pods, events]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [pods/log, persistentvolumeclaims]
    verbs: [get]
  # Over a WebSocket, the verb is get.
  - apiGroups: [""]
    resources: [pods/exec]
    verbs: [get, create]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [anole-site]
    verbs: [get]
{{- end }}
