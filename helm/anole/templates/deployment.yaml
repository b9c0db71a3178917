{{- $name := include "anole.name" . }}
{{- $registry := include "anole.registry" . }}
{{- $withRuntime := list }}
{{- range .Values.imagesWithRuntime }}
{{- $withRuntime = concat $withRuntime (list . (print $registry .)) | uniq }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "anole.labels" . | nindent 4 }}
spec:
  # There is no leader election, so two operators must never run at once.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {{- include "anole.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "anole.labels" . | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ $name }}
      enableServiceLinks: true
      terminationGracePeriodSeconds: 10
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- range $field := list "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
      {{- with get $.Values $field }}
      {{ $field }}: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
      containers:
        - name: operator
          image: {{ printf "%s%s:%s" $registry .Values.image.operator (include "anole.tag" .) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          env:
            - {name: ANOLE_OPERATOR_NAMESPACE, value: {{ .Release.Namespace | quote }}}
            - {name: ANOLE_OPERATOR_AUTHORITY_SECRET, value: {{ include "anole.authoritySecret" . }}}
            # The kubelet fills in the Service's IP address, which spares jobs a DNS look-up.
            - {name: ANOLE_OPERATOR_DESK_HOST, value: "$({{ $name | upper | replace "-" "_" }}_SERVICE_HOST)"}
            - {name: ANOLE_OPERATOR_DESK_PORT, value: {{ include "anole.deskPort" . | quote }}}
            - name: ANOLE_OPERATOR_RUNTIME_IMAGE
              value: {{ printf "%s%s:%s" $registry .Values.image.launcher (include "anole.tag" .) | quote }}
            - {name: ANOLE_OPERATOR_RUNTIME_PULL_POLICY, value: {{ .Values.image.pullPolicy }}}
            - {name: ANOLE_OPERATOR_RUNTIME_PULL_SECRETS, value: {{ join "," .Values.image.jobPullSecrets | quote }}}
            - {name: ANOLE_OPERATOR_IMAGES_WITH_RUNTIME, value: {{ join "," $withRuntime | quote }}}
            - {name: QUARKUS_HTTP_HOST, value: 0.0.0.0}
            {{- with .Values.watchNamespaces }}
            - {name: QUARKUS_OPERATOR_SDK_NAMESPACES, value: {{ join "," . | quote }}}
            {{- end }}
          ports:
            - {name: desk, containerPort: {{ include "anole.deskPort" . }}}
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /q/health/started, port: http}
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 180
          readinessProbe:
            httpGet: {path: /q/health/ready, port: http}
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /q/health/live, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          resources: {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 64Mi}
