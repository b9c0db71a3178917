# shellcheck shell=bash
# Running commands against the cluster and inside its nodes.

kube() {
  KUBERC=off in_network control "$TOOLS/kubectl/bin/kubectl" \
    --kubeconfig "$PKI/admin.conf" --cache-dir "$STATE/cache" "$@"
}

# in_node I CMD...
in_node() {
  PATH=$HOST_PATH CONTAINERD_NAMESPACE=k8s.io nsenter --all --target "$(<"$STATE/node$1/pid")" "${@:2}"
}

# From here pod addresses answer; ClusterIPs and the world outside do not.
cmd_exec() {
  (($#)) || usage
  need_cluster
  use_tools kubectl helm
  isolate_kube_clients
  unset {http,https,all}_proxy {HTTP,HTTPS,ALL}_PROXY
  export KUBECONFIG=$PKI/admin.conf ANOLE_TEST_KUBECONFIG=$PKI/admin.conf KUBECACHEDIR=$STATE/cache
  export CLUSTER_NAME=$NAME CLUSTER_STATE=$STATE
  # Only the mount that holds resolv.conf stops propagating. /run/netns stays shared with the
  # machine, so that the command can itself kill and start nodes.
  # shellcheck disable=SC2016
  exec nsenter --net="/run/netns/$NAME-control" unshare --mount --propagation unchanged \
    sh -c 'mount --make-slave "$(findmnt -fno TARGET -T /etc/resolv.conf)" &&
      mount --bind "$0" /etc/resolv.conf && exec "$@"' "$STATE/resolv.conf" "$@"
}

cmd_node_exec() {
  (($# >= 2)) || usage
  need_node "$1"
  running "node$1" || die "node$1 is off"
  in_node "$@"
}
