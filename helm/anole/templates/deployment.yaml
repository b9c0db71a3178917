{{- $name := include "anole.name" . }}
{{- $registry := include "anole.registry" . }}
{{- $withRuntime := list }}
{{- range .Values.imagesWithRuntime }}
{{- $withRuntime = concat $withRuntime (list . (print $registry .)) | uniq }}
{{- end }}
{{- $labels := list }}
{{- range $key, $value := include "anole.selector" . | fromYaml }}
{{- $labels = append $labels (printf "%s=%s" $key $value) }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "anole.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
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
      # A preference, so that a cluster of one node runs them all. A rollout counts only its own pods.
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels: {{- include "anole.selector" . | nindent 14 }}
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
            - {name: ANOLE_OPERATOR_POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: ANOLE_OPERATOR_POD_LABELS, value: {{ join "," $labels | quote }}}
            - {name: ANOLE_OPERATOR_LEASE, value: {{ $name }}}
            {{- with .Values.limits }}
            - {name: ANOLE_OPERATOR_MAX_WORKERS, value: {{ kindIs "invalid" .maxWorkers | ternary "" (int .maxWorkers) | quote }}}
            - {name: ANOLE_OPERATOR_MAX_SPARES, value: {{ kindIs "invalid" .maxSpares | ternary "" (int .maxSpares) | quote }}}
            - {name: ANOLE_OPERATOR_SERVICE_ACCOUNTS, value: {{ join "," .serviceAccounts | quote }}}
            {{- end }}
            {{- with .Values.networkPolicy }}
            - {name: ANOLE_OPERATOR_NETWORK_POLICY, value: {{ .enabled | ternary (.egress | ternary "both" "ingress") "none" }}}
            {{- end }}
            - {name: ANOLE_OPERATOR_STORE_CLASS, value: {{ .Values.store.storageClassName | quote }}}
            - {name: ANOLE_OPERATOR_STORE_SIZE, value: {{ .Values.store.size | quote }}}
            - {name: ANOLE_OPERATOR_SITE, value: {{ include "anole.site" . | quote }}}
            - {name: ANOLE_OPERATOR_SITE_NAMESPACES, value: {{ include "anole.siteNamespaces" . | quote }}}
            - {name: ANOLE_OPERATOR_SURVEY, value: {{ .Values.site.survey | quote }}}
            - {name: ANOLE_OPERATOR_FREE_CPUS, value: {{ and .Values.site.freeCpus (empty .Values.watchNamespaces) | quote }}}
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
            periodSeconds: 2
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
