# shellcheck shell=bash
# Getting images to the nodes.

build_pause_image() {
  install -D "$TOOLS/containers/usr/bin/catatonit" "$STATE/pause/files/pause"
  "$ROOT/scripts/image/layer" "$STATE/pause/layer.tar" "$STATE/pause/files"
  "$ROOT/scripts/image/pack" "$STATE/pause.tar" "$PAUSE_IMAGE" \
    '{"User": "65535:65535", "Entrypoint": ["/pause", "-P"]}' "$STATE/pause/layer.tar"
}

# describe_image ARCHIVE: prints "NAME ID".
describe_image() {
  [[ -f $1 ]] || die "no such image file: $1"
  tar -xOf "$1" manifest.json 2>/dev/null |
    jq -er '.[0] | select(.RepoTags[0]) | "\(.RepoTags[0]) sha256:\(.Config | scan("[0-9a-f]{64}"))"' ||
    die "$1 is not an archive of a named image, as \`docker save\` writes"
}

# node_has_image I NAME ID. containerd puts a registry's host in front of a short name.
node_has_image() {
  local manifest
  manifest=$(in_node "$1" ctr images list |
    awk -v name="$2" '$1 == name || substr($1, index($1, "/") + 1) == name {print $3}')
  [[ $manifest && $(in_node "$1" ctr content get "$manifest" | jq -r .config.digest) == "$3" ]]
}

# merge_archives DIR ARCHIVE...: in one archive, a layer that images share is imported only once.
merge_archives() {
  local dir=$1 archive
  for archive in "${@:2}"; do
    tar -xf "$archive" -C "$dir" --skip-old-files --anchored --exclude={manifest.json,index.json,oci-layout}
    tar -xOf "$archive" manifest.json
  done | jq -s add >"$dir/manifest.json"
}

cmd_load() {
  local i archive image merged importer importers=() failed=
  local -A archives=() nodes=() # Those that some node lacks, and those that lack some.
  (($#)) || usage
  need_cluster
  use_tools jq
  for archive; do
    image=$(describe_image "$archive")
    for i in $(node_numbers); do
      if ! running "node$i"; then
        echo "node$i is off, and does not get ${image% *}" >&2
      elif ! node_has_image "$i" "${image% *}" "${image#* }"; then
        archives[$archive]=1 nodes[$i]=1
      fi
    done
  done
  ((${#nodes[@]})) || return 0

  merged=$(mktemp -d "$STATE/load.XXXXXX")
  merge_archives "$merged" "${!archives[@]}"
  for i in "${!nodes[@]}"; do
    tar -c -C "$merged" . | in_node "$i" ctr images import - >/dev/null &
    importers+=($!)
  done
  for importer in "${importers[@]}"; do wait "$importer" || failed=yes; done
  rm -rf "$merged"
  [[ ! $failed ]] || die "not every node could load $*"
}

# Nodes ask this registry for every image, whatever host its name begins with.
cmd_push() {
  local image name
  (($# == 1)) || usage
  need_cluster
  use_tools jq skopeo
  image=$(describe_image "$1")
  name=${image% *}
  if [[ $name =~ ^([^/]*[.:][^/]*|localhost)/ ]]; then
    name=${name#*/}
  elif [[ $name != */* ]]; then
    name=library/$name # As containerd completes such a name.
  fi
  in_network control skopeo --insecure-policy copy --quiet --dest-no-creds --dest-tls-verify=false \
    "docker-archive:$1" "docker://$REGISTRY/$name"
}
