# shellcheck shell=bash
# The hosts "nodeI": containerd, kubelet and kube-proxy, and their power switch.

configure_node() {
  local i=$1 node=node$1 dir=$STATE/node$1
  mkdir -p "$dir"/{lib,log,cni}
  create_identity "$node" "/O=system:nodes/CN=system:node:$node" "IP:$(node_ip "$i")"
  cat >"$dir/cni/pods.conflist" <<END
{"cniVersion": "1.0.0", "name": "pods", "plugins": [
  {"type": "ptp", "ipam": {"type": "host-local", "dataDir": "/run/cni-ipam",
    "subnet": "$PODS.$i.0/24", "routes": [{"dst": "0.0.0.0/0"}]}}]}
END
  cat >"$dir/containerd.toml" <<END
version = 2
disabled_plugins = ["io.containerd.internal.v1.opt", "io.containerd.snapshotter.v1.aufs"]
[plugins."io.containerd.grpc.v1.cri"]
  sandbox_image = "$PAUSE_IMAGE"
  restrict_oom_score_adj = true # Lowering the score needs CAP_SYS_RESOURCE.
  disable_apparmor = true
  cni = {bin_dir = "$HOST_TOOLS/containers/usr/lib/cni", conf_dir = "$dir/cni"}
[plugins."io.containerd.grpc.v1.cri".registry.mirrors."*"]
  endpoint = ["http://$REGISTRY"]
END
  cat >"$dir/kubelet.yaml" <<END
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication: {x509: {clientCAFile: "$PKI/ca.crt"}}
tlsCertFile: $PKI/$node.crt
tlsPrivateKeyFile: $PKI/$node.key
clusterDomain: cluster.local
clusterDNS: [$CONTROL]
resolvConf: $STATE/resolv.conf
volumePluginDir: /run/flex
makeIPTablesUtilChains: false
protectKernelDefaults: true
oomScoreAdj: 0
maxOpenFiles: $(ulimit -Hn)
failSwapOn: false
# The disk is shared with the machine, and a loaded image cannot be pulled again.
imageGCHighThresholdPercent: 100
evictionHard: {memory.available: 100Mi}
END
}

# kubelet insists on these machine-wide values; show it files that hold them.
mask_kernel_tunables() {
  local tunable
  for tunable in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    echo "${tunable#*=}" >/run/tunable
    mount --bind /run/tunable "/proc/sys/${tunable%=*}"
    rm /run/tunable
  done
}

boot_node() {
  local node=$1 dir=$STATE/$1
  mount --bind "$dir/lib" /var/lib
  mount --bind "$dir/log" /var/log
  mount --bind /dev/null /dev/kmsg # Or every node reports the whole machine's OOM kills.
  mask_kernel_tunables
  mount --make-rshared /
  daemon containerd --config "$dir/containerd.toml"
  await containerd ctr --namespace k8s.io images import "$STATE/pause.tar"
  await_control_plane
  supervised kubelet --config "$dir/kubelet.yaml" --kubeconfig "$PKI/$node.conf" --node-ip "$(node_ip "${node#node}")"
  # The zeros stop kube-proxy from tuning connection tracking, which is partly machine-wide.
  supervised kube-proxy --kubeconfig "$PKI/proxy.conf" --proxy-mode nftables --cluster-cidr "$PODS.0.0/16" \
    --conntrack-max-per-core 0 --conntrack-tcp-timeout-established 0 --conntrack-tcp-timeout-close-wait 0
}

start_node() {
  create_node_network "$1"
  start_host "node$1"
}

# Ready is not enough: the scheduler keeps away until the node's taints are gone.
schedulable() {
  [[ $(kube get node "node$1" -o jsonpath='{.status.conditions[?(@.type=="Ready")].status}{.spec.taints}') == True ]]
}

await_kubelet() { await "node$1" kube get --raw "/api/v1/nodes/node$1/proxy/healthz"; }

need_node() {
  need_cluster
  [[ $1 =~ ^[1-9][0-9]*$ && -d $STATE/node$1 ]] || die "no node '$1': give a number from 1 to $(<"$STATE/nodes")"
}

cmd_kill_node() {
  need_node "${1:-}"
  stop_host "node$1"
}

cmd_start_node() {
  need_node "${1:-}"
  ! running "node$1" || die "node$1 is already on"
  stop_host "node$1" # Clears what a crash left.
  start_node "$1"
  await_kubelet "$1"
}
