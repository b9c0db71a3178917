# shellcheck shell=bash
# The host "control": etcd, the Kubernetes control plane, DNS and an image registry.

configure_control_plane() {
  local names=DNS:kubernetes,DNS:kubernetes.default,DNS:kubernetes.default.svc,DNS:kubernetes.default.svc.cluster.local
  mkdir "$STATE/control"
  create_identity apiserver /O=system:masters/CN=kube-apiserver "IP:$CONTROL,IP:$SERVICES.1,$names"
  create_identity admin /O=system:masters/CN=admin
  create_identity controller-manager /CN=system:kube-controller-manager
  create_identity scheduler /CN=system:kube-scheduler
  create_identity proxy /CN=system:kube-proxy
  echo "nameserver $CONTROL" >"$STATE/resolv.conf"
  # Nothing is forwarded: a name outside the cluster does not exist.
  cat >"$STATE/control/Corefile" <<END
cluster.local in-addr.arpa {
  errors
  kubernetes {
    kubeconfig $PKI/admin.conf $NAME
    pods insecure
    ttl 30
  }
}
. {
  template ANY ANY {
    rcode NXDOMAIN
  }
}
END
  cat >"$STATE/control/registry.yaml" <<END
version: 0.1
storage: {filesystem: {rootdirectory: "$STATE/control/registry"}}
http: {addr: "$REGISTRY"}
END
}

boot_control_plane() {
  daemon etcd --data-dir "$STATE/control/etcd" --unsafe-no-fsync --logger zap \
    --listen-client-urls http://127.0.0.1:2379 --advertise-client-urls http://127.0.0.1:2379
  # Aggregator routing sends webhook calls straight to a pod: there is no kube-proxy here.
  # WatchList needs etcd 3.4.31; with it on, a watch that names no resourceVersion fails.
  supervised kube-apiserver --etcd-servers http://127.0.0.1:2379 \
    --advertise-address "$CONTROL" --service-cluster-ip-range "$SERVICES.0/16" \
    --tls-cert-file "$PKI/apiserver.crt" --tls-private-key-file "$PKI/apiserver.key" \
    --client-ca-file "$PKI/ca.crt" --authorization-mode Node,RBAC \
    --enable-admission-plugins NodeRestriction,OwnerReferencesPermissionEnforcement \
    --service-account-issuer https://kubernetes.default.svc.cluster.local \
    --service-account-key-file "$PKI/tokens.key" --service-account-signing-key-file "$PKI/tokens.key" \
    --kubelet-client-certificate "$PKI/apiserver.crt" --kubelet-client-key "$PKI/apiserver.key" \
    --kubelet-certificate-authority "$PKI/ca.crt" --kubelet-preferred-address-types InternalIP \
    --enable-aggregator-routing --allow-privileged --feature-gates WatchList=false
  daemon docker-registry serve "$STATE/control/registry.yaml"
  await "the API server" kubectl --kubeconfig "$PKI/admin.conf" --cache-dir "$STATE/cache" get --raw /readyz
  supervised kube-controller-manager --kubeconfig "$PKI/controller-manager.conf" \
    --leader-elect=false --secure-port 0 --use-service-account-credentials \
    --root-ca-file "$PKI/ca.crt" --service-account-private-key-file "$PKI/tokens.key" \
    --flex-volume-plugin-dir /run/flex --node-monitor-grace-period "$NODE_GRACE"
  supervised kube-scheduler --kubeconfig "$PKI/scheduler.conf" --leader-elect=false --secure-port 0
  daemon coredns -conf "$STATE/control/Corefile"
  touch "$STATE/control/booted"
  boot_storage
}

await_control_plane() { await "the API server" test -e "$STATE/control/booted"; }
