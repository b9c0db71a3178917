# Running jobs know this Service by its IP address, so it must outlive them.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "anole.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "anole.labels" . | nindent 4 }}
spec:
  selector:
    {{- include "anole.selector" . | nindent 4 }}
    mpi.anole.dev/leader: "true"
  # The leader opens its port only when it can answer, so jobs need not wait for a probe.
  publishNotReadyAddresses: true
  ports:
    - {name: desk, port: {{ include "anole.deskPort" . }}, targetPort: desk}
    - {name: http, port: 8080, targetPort: http}
