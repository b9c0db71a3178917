{{- /* The operator fills these in. Clients look in their own namespace, and then in kube-public. */}}
{{- $name := printf "%s:site" (include "anole.qualifiedName" .) }}
{{- range $namespace := include "anole.siteNamespaces" . | splitList "," }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: anole-site
  namespace: {{ quote $namespace }}
  labels: {{- include "anole.labels" $ | nindent 4 }}
{{ include "anole.siteRole" (dict "root" $ "name" (print $name "-writer") "namespace" $namespace "verbs" "[get, update]") }}
{{ include "anole.subjects" $ }}
{{- if not $.Values.watchNamespaces }}
{{ include "anole.siteRole" (dict "root" $ "name" (print $name "-reader") "namespace" $namespace "verbs" "[get]") }}
subjects:
  {{- range $.Values.site.readers }}
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: {{ quote . }}}
  {{- end }}
{{- end }}
{{- end }}
{{- if .Values.site.survey }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: "{{ $name }}-survey"
  labels: {{- include "anole.labels" . | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [nodes]
    verbs: [list, watch]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: "{{ $name }}-survey"
  labels: {{- include "anole.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "{{ $name }}-survey"}
{{ include "anole.subjects" . }}
{{- end }}
