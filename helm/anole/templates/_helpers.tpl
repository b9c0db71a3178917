{{/* The name of the operator's Deployment, Service and service account. */}}
{{- define "anole.name" -}}
{{ printf "%s-operator" (.Release.Name | replace "." "-") }}
{{- end }}

{{/* For objects outside the release's namespace, where another release may have the same name. */}}
{{- define "anole.qualifiedName" -}}
{{ .Release.Namespace }}:{{ .Release.Name }}
{{- end }}

{{- define "anole.authoritySecret" -}}
{{ .Release.Name }}-authority
{{- end }}

{{- define "anole.selector" -}}
app.kubernetes.io/name: anole
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "anole.labels" -}}
{{ include "anole.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* The registry and a slash, or nothing. */}}
{{- define "anole.registry" -}}
{{ with .Values.image.registry }}{{ trimSuffix "/" . }}/{{ end }}
{{- end }}

{{- define "anole.tag" -}}
{{ .Values.image.tag | default .Chart.AppVersion }}
{{- end }}

{{- define "anole.deskPort" -}}
7443
{{- end }}

{{/* What the operator may do wherever jobs run. It can read no Secret there. */}}
{{- define "anole.jobRules" -}}
rules:
  - apiGroups: [mpi.anole.dev]
    resources: [mpijobs]
    verbs: [list, watch, delete]
  - apiGroups: [mpi.anole.dev]
    resources: [mpijobs/status]
    verbs: [patch]
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create, delete]
  - apiGroups: [""]
    resources: [events]
    verbs: [list, watch, create]
  - apiGroups: [""]
    resources: [limitranges]
    verbs: [list]
  {{- if .Values.networkPolicy.enabled }}
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [create]
  {{- end }}
{{- end }}

{{- define "anole.subjects" -}}
subjects:
  - kind: ServiceAccount
    name: {{ include "anole.name" . }}
    namespace: {{ .Release.Namespace | quote }}
{{- end }}
