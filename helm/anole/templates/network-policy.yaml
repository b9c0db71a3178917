{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "anole.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "anole.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "anole.selector" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
  # From anywhere: no selector matches a worker on the host's network, and the desk demands a certificate.
  ingress:
    - ports:
        - port: {{ include "anole.deskPort" . }}
        - port: 8080
  # The API server's address and port differ from cluster to cluster.
  egress:
    - {}
{{- end }}
