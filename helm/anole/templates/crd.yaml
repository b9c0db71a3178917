{{- /* A template, because Helm never upgrades what is in crds/. Removing it would delete every job. */}}
{{- if .Values.installCrd }}
{{- $crd := .Files.Get "files/mpijobs.yaml" | fromYaml }}
{{- $_ := set $crd.metadata "annotations" (dict "helm.sh/resource-policy" "keep") }}
{{- $_ = set $crd.metadata "labels" (include "anole.labels" . | fromYaml) }}
{{ toYaml $crd }}
{{- end }}
