# shellcheck shell=bash
# Starting and removing the cluster as a whole.

cmd_status() { running control; }

need_cluster() { running control || die "not running; try: make cluster-up"; }

check_up_arguments() {
  local count=$1 labels
  [[ $count =~ ^[1-9][0-9]?$ ]] || die "the number of nodes must be 1 to 99: $count"
  for labels in "${@:2}"; do
    if ! [[ $labels =~ ^([1-9][0-9]?):.+= ]] || ((BASH_REMATCH[1] > count)); then
      die "a label must be I:KEY=VALUE, with I from 1 to $count: $labels"
    fi
  done
  [[ ! $STATE/ =~ ^/(run|var/lib|var/log)/|[[:space:]] ]] ||
    die "CLUSTER_STATE must have no space, and lie outside /run, /var/lib and /var/log: $STATE"
}

create_state() {
  mkdir -p "${STATE%/*}"
  mkdir -m 755 "$STATE" # Fails if someone else has just made it.
  echo "$NAME" >"$STATE/cluster-name"
  echo "$1" >"$STATE/nodes"
  find_cgroups >"$STATE/cgroups"
  mkdir "$STATE/log" "$HOST_TOOLS"
}

label_nodes() {
  local labels pairs
  for labels; do
    IFS=, read -ra pairs <<<"${labels#*:}"
    kube label --overwrite node "node${labels%%:*}" "${pairs[@]}"
  done
}

cmd_up() {
  local count=${1:-3} i
  check_up_arguments "$count" "${@:2}"
  cmd_check
  ! running control || die "already running; try: e2e/cluster down"
  install_prerequisites
  cmd_down # Clears what a cluster that died has left.
  remove_abandoned_networks

  umask 022
  create_state "$count"
  create_authority
  configure_control_plane
  create_control_network
  start_host control
  build_pause_image
  for i in $(node_numbers); do
    configure_node "$i"
    start_node "$i"
  done
  await_control_plane
  for i in $(node_numbers); do await "node$i" schedulable "$i"; done
  await "the default service account" kube get serviceaccount/default configmap/kube-root-ca.crt
  await "the StorageClasses" kube get storageclass open root-owned
  label_nodes "${@:2}"
  kube get nodes
}

cmd_down() {
  local i dir
  [[ -e $STATE ]] || return 0
  if [[ ! -O $STATE ]] || ! grep -qsxF "$NAME" "$STATE/cluster-name"; then
    die "$STATE is not the state of a cluster named $NAME, and so is left alone"
  fi
  for i in $(node_numbers); do stop_host "node$i"; done
  stop_host control
  for dir in $(cluster_cgroups); do remove_cgroup "$dir"; done
  rm -rf --one-file-system "$STATE"
}
