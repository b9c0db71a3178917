# shellcheck shell=bash
# The network: a namespace for each host, joined by a bridge in that of "control", and its faults.

# in_network HOST CMD...
in_network() { nsenter --net="/run/netns/$NAME-$1" "${@:2}"; }

# Every host routes straight to the pods of the others.
add_pod_routes() {
  local i
  for i in $(node_numbers); do
    [[ $1 == "node$i" ]] || ip -n "$NAME-$1" route add "$PODS.$i.0/24" via "$(node_ip "$i")"
  done
}

create_control_network() {
  local namespace=$NAME-control
  ip netns add "$namespace"
  ip -n "$namespace" link set lo up
  ip -n "$namespace" link add lan address 02:00:00:00:00:01 up type bridge
  ip -n "$namespace" address add "$CONTROL/24" dev lan
  add_pod_routes control
  # ARP still passes a cut, so that peers see silence rather than "no route to host".
  in_network control nft -f - <<END
table bridge faults {
  set cut { type ifname; }
  chain from_node { type filter hook prerouting priority 0; iifname @cut ether type != arp drop; }
  chain to_node { type filter hook postrouting priority 0; oifname @cut ether type != arp drop; }
}
END
}

create_node_network() {
  local i=$1 node=node$1 namespace=$NAME-node$1
  ip netns add "$namespace"
  ip -n "$NAME-control" link add "$node" type veth peer eth0 netns "$namespace"
  ip -n "$NAME-control" link set "$node" master lan up
  ip -n "$namespace" link set lo up
  ip -n "$namespace" link set eth0 address "$(printf 02:00:00:00:01:%02x "$i")" up
  ip -n "$namespace" address add "$(node_ip "$i")/24" dev eth0
  ip -n "$namespace" route add "$SERVICES.0/16" dev eth0
  add_pod_routes "$node"
  in_network "$node" tee /proc/sys/net/ipv4/ip_forward <<<1 >/dev/null
  # A node routes all the packets of its pods, those between them too.
  in_network "$node" nft -f - <<END
table ip faults {
  set cut { type ipv4_addr; }
  set blocked { type ipv4_addr; }
  chain pods {
    type filter hook forward priority 0
    ip saddr @cut drop
    ip daddr @cut drop
    ip daddr @blocked tcp flags & (syn | ack) == syn drop
  }
}
END
}

unplug() { ip -n "$NAME-control" link del "$1" 2>/dev/null || true; }

remove_network() { [[ ! -e /run/netns/$NAME-$1 ]] || ip netns del "$NAME-$1"; }

# Namespaces outlast their processes, and so may outlast a state folder deleted by hand.
remove_abandoned_networks() {
  local file host
  for file in "/run/netns/$NAME"-*; do
    host=${file#"/run/netns/$NAME-"}
    [[ $host =~ ^(control|node[0-9]+)$ ]] || continue
    [[ -z $(ip netns pids "$NAME-$host" 2>/dev/null) ]] ||
      die "a cluster named $NAME is running with another CLUSTER_STATE; take it down, or set CLUSTER_NAME"
    remove_network "$host"
  done
}

cmd_cut_node() {
  need_node "${1:-}"
  in_network control nft add element bridge faults cut "{ node$1 }"
}

cmd_heal_node() {
  need_node "${1:-}"
  # Adding first, in one transaction, lets a node that is not cut be healed too.
  in_network control nft "add element bridge faults cut { node$1 }; delete element bridge faults cut { node$1 }"
}

# on_node_of_pod IP NFT_COMMANDS. A node that is off has forgotten these faults.
on_node_of_pod() {
  [[ $1 =~ ^"$PODS"\.([0-9]+)\.[0-9]+$ ]] || die "no pod has the address '$1': give one in $PODS.0.0/16"
  local i=${BASH_REMATCH[1]}
  need_node "$i"
  if running "node$i"; then in_network "node$i" nft "$2"; fi
}

cmd_cut_pod() { on_node_of_pod "${1:-}" "add element ip faults cut { ${1:-} }"; }

cmd_block_pod() { on_node_of_pod "${1:-}" "add element ip faults blocked { ${1:-} }"; }

cmd_heal_pod() {
  local set
  for set in cut blocked; do
    on_node_of_pod "${1:-}" "add element ip faults $set { ${1:-} }; delete element ip faults $set { ${1:-} }"
  done
}
