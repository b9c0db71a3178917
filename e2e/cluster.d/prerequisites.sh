# shellcheck shell=bash
# What the machine must have before a cluster can start.

cannot_start() { die "no cluster can start here: $*"; }

cmd_check() {
  ((EUID == 0)) || cannot_start "it needs root"
  [[ -f /sys/fs/cgroup/pids/cgroup.procs ]] ||
    cannot_start "it needs cgroup v1 or hybrid, and this machine has cgroup v2 only"
  [[ -w /sys/fs/cgroup/pids ]] || cannot_start "/sys/fs/cgroup is read-only"
  unshare --mount --net --pid --cgroup --fork true 2>/dev/null ||
    cannot_start "root may not create namespaces, as in an unprivileged container"
  command -v apt-get >/dev/null || cannot_start "it takes containerd from Debian, and apt-get is missing"
}

# The only change to the machine outside the checkout and $STATE. None of these starts a service.
install_system_packages() {
  local packages=(iproute2 libseccomp2 nftables openssl)
  local apt=(apt-get -qq -o DPkg::Lock::Timeout=300)
  [[ $(dpkg-query -Wf '${db:Status-Status}\n' "${packages[@]}" 2>&1 | sort -u) != installed ]] || return 0
  echo "Installing Debian packages: ${packages[*]}" >&2
  "${apt[@]}" update || true # One broken third-party source need not stop the installation.
  DEBIAN_FRONTEND=noninteractive "${apt[@]}" install -y --no-install-recommends "${packages[@]}" >/dev/null
}

install_prerequisites() {
  install_system_packages
  use_tools cluster containers kubectl helm jq
}
