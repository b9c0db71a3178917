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
    resources: [persistentvolumeclaims]
    verbs: [create]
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

{{/* Where the site is published, with commas between. */}}
{{- define "anole.siteNamespaces" -}}
{{ .Values.watchNamespaces | default (list "kube-public") | join "," }}
{{- end }}

{{/* A Role on the site's ConfigMap, and its RoleBinding up to the subjects. */}}
{{- define "anole.siteRole" -}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ quote .name }}
  namespace: {{ quote .namespace }}
  labels: {{- include "anole.labels" .root | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [anole-site]
    verbs: {{ .verbs }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ quote .name }}
  namespace: {{ quote .namespace }}
  labels: {{- include "anole.labels" .root | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ quote .name }}}
{{- end }}

{{/* Takes the root and an image. One that has no tag or digest is Anole's own, and gets its registry and tag. */}}
{{- define "anole.image" -}}
{{- $root := first . }}
{{- if regexMatch "[:@][^/]*$" (last .) }}{{ last . }}{{ else }}{{ include "anole.registry" $root }}{{ last . }}:{{ include "anole.tag" $root }}{{ end }}
{{- end }}

{{/* What the values say of the site, as the class Site reads it. */}}
{{- define "anole.site" -}}
{{- $flavours := dict }}
{{- range $tag, $flavour := .Values.flavours }}
{{- $_ := set $flavours $tag (dict "image" (include "anole.image" (list $ $flavour.image)) "version" $flavour.version) }}
{{- end }}
{{- dict "version" .Chart.AppVersion "toolchainImage" (include "anole.image" (list . .Values.image.toolchain)) "flavours" $flavours "facts" (pick .Values.site "name" "lrmsType" "outboundIp" "tags") "nodes" list | toJson }}
{{- end }}
