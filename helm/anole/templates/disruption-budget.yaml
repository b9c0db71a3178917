{{- if gt (int .Values.replicas) 1 }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "anole.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "anole.labels" . | nindent 4 }}
spec:
  minAvailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "anole.selector" . | nindent 6 }}
{{- end }}
