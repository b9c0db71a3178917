# shellcheck shell=bash disable=SC2034
# What every build and cluster script starts with. Source it.
set -euo pipefail
shopt -s inherit_errexit

ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
TOOLS=$(realpath -m "$ROOT/.tools") # Checkouts may share one, through a link.

# The time of every file that is shipped: 2025-01-01. Unchanged files then give unchanged image
# layers, and the JVM, which checks the times of jars, accepts its AOT cache wherever it is copied.
FILE_TIME=1735689600

die() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# usage: prints the comment at the top of the running script.
usage() {
  sed -n '1d; /^#/!q; /^# shellcheck/d; s/^# \?//p' "$0" >&2
  exit 2
}

# need PROGRAM ADVICE
need() { command -v "$1" >/dev/null || die "$1 is needed and was not found: $2"; }

# use_tools NAME...: installs these tools if need be, and puts their programs on PATH.
use_tools() {
  local name
  "$ROOT/scripts/tool" "$@"
  for name; do PATH=$TOOLS/$name/bin:$PATH; done
}

# Keeps helm and kubectl away from the user's own clusters, settings and caches.
isolate_kube_clients() {
  unset "${!HELM_@}" "${!KUBERNETES_@}"
  export KUBECONFIG=/dev/null KUBERC=off KUBECACHEDIR=$ROOT/build/kube/cache
  export HELM_{CONFIG,CACHE,DATA}_HOME="$ROOT/build/kube/helm"
}

# copy_library_notices DIR: the notices that must go with the client's jars, and are not in them.
copy_library_notices() {
  local package
  "$ROOT/scripts/tool" licences
  for package in "$TOOLS"/licences/usr/share/doc/*; do
    install -D -m 644 "$package/copyright" "$1/${package##*/}.txt"
  done
}
