# shellcheck shell=bash disable=SC2034
# The cluster's names, places and addresses, and the helpers that all its parts use.

NAME=${CLUSTER_NAME:-anole}
STATE=$(realpath -m "${CLUSTER_STATE:-/var/tmp/$NAME-cluster}")
NODE_GRACE=${CLUSTER_NODE_GRACE:-50s}
[[ $NAME =~ ^[a-z][a-z0-9-]*$ ]] || die "CLUSTER_NAME must be lower-case letters, digits and dashes: $NAME"
[[ $NODE_GRACE =~ ^[1-9][0-9]*s$ ]] || die "CLUSTER_NODE_GRACE must be seconds, as in 20s: $NODE_GRACE"

PKI=$STATE/pki
# Hosts see .tools here, because a node's own /var/lib or /run may cover the checkout.
HOST_TOOLS=$STATE/tools
SYSTEM_PATH=/usr/sbin:/usr/bin:/sbin:/bin
HOST_PATH=$HOST_TOOLS/cluster/bin:$HOST_TOOLS/kubectl/bin
HOST_PATH+=:$HOST_TOOLS/containers/usr/bin:$HOST_TOOLS/containers/usr/sbin:$SYSTEM_PATH
PATH+=:$SYSTEM_PATH

# These addresses exist only in the cluster's namespaces, which have no route out.
# Node I is $LAN.(100+I), and its pods are in $PODS.I.0/24.
LAN=10.200.0 PODS=10.244 SERVICES=10.96.0
CONTROL=$LAN.1
REGISTRY=$CONTROL:5000
PAUSE_IMAGE=anole-test/pause:1

node_ip() { echo "$LAN.$((100 + $1))"; }
node_numbers() { seq "$(<"$STATE/nodes")"; }

# await WHAT CMD...: retries CMD for up to two minutes.
await() {
  local deadline=$((SECONDS + 120))
  until "${@:2}" &>/dev/null; do
    ((SECONDS < deadline)) || die "timed out waiting for $1; logs are in $STATE/log"
    sleep 0.25
  done
}
