# shellcheck shell=bash
# Hosts. "control" and each "nodeI" is a process tree with its own namespaces and cgroups.

# Prints "MOUNT_POINT TYPE OPTIONS DIR" for each hierarchy. DIR is below the caller's own
# cgroup, so that any limit on the caller also holds for the cluster.
find_cgroups() {
  local controllers path
  while IFS=: read -r _ controllers path; do
    if [[ $controllers ]]; then
      findmnt -fnr -t cgroup -O "$controllers" -o TARGET,FSTYPE,FS-OPTIONS || true
    else
      findmnt -fnr -t cgroup2 -o TARGET,FSTYPE,FS-OPTIONS || true
    fi | awk -v dir="${path%/}/$NAME-cluster" '{print $0, $1 dir}'
  done </proc/self/cgroup
}

cluster_cgroups() { cut -d' ' -f4 "$STATE/cgroups"; }

make_cgroup() {
  mkdir -p "$1"
  [[ -f $1/cpuset.mems ]] || return 0
  cat "$1/../cpuset.cpus" >"$1/cpuset.cpus" # A new cpuset is empty, and so unusable.
  cat "$1/../cpuset.mems" >"$1/cpuset.mems"
}

remove_cgroup() { [[ ! -d $1 ]] || find "$1" -depth -type d -exec rmdir {} +; }

# running HOST. The cgroup check keeps a recycled process id from being taken for ours.
running() {
  [[ -s $STATE/$1/pid ]] &&
    grep -qsxF "$(<"$STATE/$1/pid")" "$(cluster_cgroups | grep '^/sys/fs/cgroup/pids/')/$1/cgroup.procs"
}

start_host() {
  local host=$1 dir
  (
    for dir in $(cluster_cgroups); do
      make_cgroup "$dir"
      make_cgroup "$dir/$host"
      # A real control plane has cores of its own. Starved by the nodes, the API server learns of a
      # pod later than its kubelet does, and refuses that kubelet the pod's Secret for a second.
      if [[ $host == control && -f $dir/cpu.shares ]]; then echo 16384 >"$dir/$host/cpu.shares"; fi
      echo "$BASHPID" >"$dir/$host/cgroup.procs"
    done
    cd /
    close_inherited_files
    exec env -i PATH="$HOST_PATH" CLUSTER_NAME="$NAME" CLUSTER_STATE="$STATE" CLUSTER_NODE_GRACE="$NODE_GRACE" \
      setsid -f nsenter --net="/run/netns/$NAME-$host" \
      unshare --mount --uts --ipc --cgroup --pid --fork "$ROOT/e2e/cluster" _boot "$host"
  ) </dev/null &>>"$STATE/log/$host.log"
  await "$host" running "$host"
}

# A host outlives its caller, whose locks and pipes it must not hold open.
close_inherited_files() {
  local fd
  for fd in "/proc/$BASHPID/fd"/*; do
    fd=${fd##*/}
    if ((fd > 2)); then exec {fd}>&-; fi
  done
}

# Also clears what a host that crashed, or never finished starting, has left.
stop_host() {
  local host=$1 dir
  unplug "$host" # First: a machine that loses power sends no FIN or RST.
  # Killing process 1 of a PID namespace kills everything in it.
  if running "$host"; then kill -KILL "$(<"$STATE/$host/pid")"; fi
  for dir in $(cluster_cgroups); do await "$host to stop" remove_cgroup "$dir/$host"; done
  remove_network "$host"
  rm -f "$STATE/$host/pid"
}

# Process 1 of a host. Hides or write-protects what is machine-wide, then starts the daemons.
boot_host() {
  local host=$1 pid mount type options
  [[ $$ == 1 ]] || die "_boot is internal"
  read -r pid _ </proc/self/stat # Still the outer /proc, so this is the outer id.
  echo "$host" >/proc/sys/kernel/hostname
  mount --bind "$TOOLS" "$HOST_TOOLS"
  mount -t proc proc /proc
  mount --bind /proc/sys/net /proc/sys/net
  mount --rbind /proc/sys /proc/sys
  mount -o remount,bind,ro /proc/sys
  umount -l /sys
  mount -t sysfs -o ro sysfs /sys
  mount -t tmpfs -o mode=755 tmpfs /sys/fs/cgroup
  while read -r mount type options _; do
    mkdir "$mount"
    mount -t "$type" -o "$options" "$type" "$mount" # Its root is this host's own subtree.
  done <"$STATE/cgroups"
  mount --bind "$STATE/resolv.conf" /etc/resolv.conf
  umount -l /run/netns
  mount -t tmpfs -o mode=755 tmpfs /run
  echo "$pid" >"$STATE/$host/pid"
  if [[ $host == control ]]; then boot_control_plane; else boot_node "$host"; fi
  exec catatonit -P
}

# daemon PROGRAM ARG...: for use while a host boots.
daemon() { "$@" &>>"$STATE/log/$(uname -n)-$1.log" & }

# supervised PROGRAM ARG...: a daemon that starts again when it ends, unless HOST/PROGRAM.off exists.
supervised() {
  local file
  file=$STATE/$(uname -n)/$1
  while true; do
    if [[ ! -e $file.off ]]; then
      daemon "$@"
      echo $! >"$file.pid"
      wait $! || true
      rm "$file.pid"
    fi
    sleep 0.25
  done &
}

# signal_daemon HOST PROGRAM SIGNAL, for one that is supervised.
signal_daemon() {
  local file=$STATE/$1/$2.pid
  [[ -s $file ]] || die "$2 is not running on $1"
  # shellcheck disable=SC2016
  nsenter --pid --target "$(<"$STATE/$1/pid")" sh -c 'kill -s "$0" "$1"' "$3" "$(<"$file")"
}
