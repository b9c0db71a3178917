# shellcheck shell=bash
# Faults of the API server.

API_SERVER=$STATE/control/kube-apiserver

cmd_stop_api() {
  need_cluster
  touch "$API_SERVER.off"
  signal_daemon control kube-apiserver KILL
  await "the API server to stop" test ! -e "$API_SERVER.pid"
}

cmd_start_api() {
  need_cluster
  rm -f "$API_SERVER.off"
  await "the API server" kube get --raw /readyz --request-timeout 5s
}

cmd_freeze_api() {
  need_cluster
  signal_daemon control kube-apiserver STOP
}

cmd_thaw_api() {
  need_cluster
  signal_daemon control kube-apiserver CONT
}

# After an outage these back off for up to two minutes, in which no new pod starts.
cmd_restart_watchers() {
  local i
  need_cluster
  signal_daemon control kube-controller-manager KILL
  signal_daemon control kube-scheduler KILL
  for i in $(node_numbers); do
    running "node$i" || continue
    signal_daemon "node$i" kube-proxy KILL
    signal_daemon "node$i" kubelet KILL
  done
  for i in $(node_numbers); do
    if running "node$i"; then await_kubelet "$i"; fi
  done
}
