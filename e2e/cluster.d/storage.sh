# shellcheck shell=bash
# A provisioner on the host "control". Its volumes are folders that every node can mount, as on
# network storage. They are "local" volumes, to which a kubelet applies fsGroup, unlike to a hostPath.

PROVISIONER=test.anole.dev/folders
VOLUMES=$STATE/volumes

as_admin() { KUBERC=off kubectl --kubeconfig "$PKI/admin.conf" --cache-dir "$STATE/cache" "$@"; }

# storage_class NAME IS_DEFAULT
storage_class() {
  as_admin apply --filename - <<END
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: $1, annotations: {storageclass.kubernetes.io/is-default-class: "$2"}}
provisioner: $PROVISIONER
volumeBindingMode: WaitForFirstConsumer
END
}

boot_storage() {
  mkdir -p "$VOLUMES"
  storage_class open true        # Anyone may write, as on most file servers.
  storage_class root-owned false # Only root may, as on a fresh disk.
  supervised provision_volumes
  supervised reclaim_volumes
}

# on_each KIND TEMPLATE FUNCTION: calls it with the words that the template prints for an object,
# whenever that changes. When the API server goes away the watch ends, and the next lists all again.
on_each() {
  local words
  while read -ra words; do
    if ((${#words[@]})); then "$3" "${words[@]}" || true; fi
  done < <(as_admin get "$1" --all-namespaces --watch --output "go-template=$2"'{{"\n"}}')
}

provision_volumes() {
  on_each persistentvolumeclaims '{{if and (eq .status.phase "Pending") .metadata.annotations}}
    {{- if eq (print (index .metadata.annotations "volume.kubernetes.io/storage-provisioner")) "'$PROVISIONER'"}}
    {{- .metadata.namespace}} {{.metadata.name}} {{.metadata.uid}} {{.spec.storageClassName}}
    {{- " "}}{{.spec.resources.requests.storage}} {{range .spec.accessModes}}{{.}},{{end}}
    {{- end}}{{end}}' provision
}

# provision NAMESPACE CLAIM UID CLASS SIZE ACCESS_MODES
provision() {
  local volume=pvc-$3 mode=777
  [[ ! -e $VOLUMES/$volume.made ]] || return 0
  if [[ $4 == root-owned ]]; then mode=755; fi
  install -d -m "$mode" "$VOLUMES/$volume"
  as_admin apply --validate=false --filename - <<END || return
apiVersion: v1
kind: PersistentVolume
metadata: {name: $volume, annotations: {pv.kubernetes.io/provisioned-by: $PROVISIONER}}
spec:
  claimRef: {apiVersion: v1, kind: PersistentVolumeClaim, namespace: "$1", name: "$2", uid: "$3"}
  storageClassName: $4
  capacity: {storage: "$5"}
  accessModes: [$6]
  persistentVolumeReclaimPolicy: Delete
  local: {path: "$VOLUMES/$volume"}
  nodeAffinity:
    required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: Exists}]}]}
END
  touch "$VOLUMES/$volume.made"
}

reclaim_volumes() {
  on_each persistentvolumes '{{if and (eq .status.phase "Released") (eq .spec.persistentVolumeReclaimPolicy "Delete")}}
    {{- .metadata.name}}{{end}}' reclaim
}

reclaim() {
  [[ -e $VOLUMES/$1.made ]] || return 0
  rm -rf --one-file-system "${VOLUMES:?}/$1"
  as_admin delete persistentvolume "$1" --ignore-not-found --wait=false || return
  rm "$VOLUMES/$1.made"
}
