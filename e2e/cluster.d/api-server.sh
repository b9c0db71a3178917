# shellcheck shell=bash
# The API server, and its faults.

API_SERVER_PID=$STATE/control/api-server.pid # As "control" numbers its processes.
API_SERVER_OFF=$STATE/control/api-server.off

start_api_server() {
  # Aggregator routing sends webhook calls straight to a pod: there is no kube-proxy here.
  # WatchList needs etcd 3.4.31; with it on, a watch that names no resourceVersion fails.
  daemon kube-apiserver --etcd-servers http://127.0.0.1:2379 \
    --advertise-address "$CONTROL" --service-cluster-ip-range "$SERVICES.0/16" \
    --tls-cert-file "$PKI/apiserver.crt" --tls-private-key-file "$PKI/apiserver.key" \
    --client-ca-file "$PKI/ca.crt" --authorization-mode Node,RBAC \
    --enable-admission-plugins NodeRestriction,OwnerReferencesPermissionEnforcement \
    --service-account-issuer https://kubernetes.default.svc.cluster.local \
    --service-account-key-file "$PKI/tokens.key" --service-account-signing-key-file "$PKI/tokens.key" \
    --kubelet-client-certificate "$PKI/apiserver.crt" --kubelet-client-key "$PKI/apiserver.key" \
    --kubelet-certificate-authority "$PKI/ca.crt" --kubelet-preferred-address-types InternalIP \
    --enable-aggregator-routing --allow-privileged --feature-gates WatchList=false
}

# Runs in "control". Starts the API server again whenever it has ended, unless it is to stay off.
supervise_api_server() {
  while true; do
    if [[ ! -e $API_SERVER_OFF ]]; then
      start_api_server
      echo $! >"$API_SERVER_PID"
      wait $! || true
      rm "$API_SERVER_PID"
    fi
    sleep 0.25
  done
}

signal_api_server() {
  [[ -s $API_SERVER_PID ]] || die "the API server is off"
  # shellcheck disable=SC2016
  nsenter --pid --target "$(<"$STATE/control/pid")" sh -c 'kill -s "$0" "$1"' "$1" "$(<"$API_SERVER_PID")"
}

cmd_stop_api() {
  need_cluster
  touch "$API_SERVER_OFF"
  signal_api_server KILL
  await "the API server to stop" test ! -e "$API_SERVER_PID"
}

cmd_start_api() {
  need_cluster
  rm -f "$API_SERVER_OFF"
  await "the API server" kube get --raw /readyz --request-timeout 5s
}

cmd_freeze_api() {
  need_cluster
  signal_api_server STOP
}

cmd_thaw_api() {
  need_cluster
  signal_api_server CONT
}
