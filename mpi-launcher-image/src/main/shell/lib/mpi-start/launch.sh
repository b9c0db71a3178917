# shellcheck shell=bash disable=SC2154
# The job's hosts, how many ranks go on them, and the run itself.

_find_hosts() {
  [[ ${ANOLE_HOSTS-} ]] || _fail 3 "no hosts: mpi-start works only in the script of an Anole job. Try anole run --local -f FILE"
  local entries entry slots slot
  _folder=$(mktemp -d 2>/dev/null || mktemp -d -p /dev/shm) || _fail 2 "cannot write the machine file"
  trap '[[ ${MPI_START_DISABLE_CLEANUP-} == yes ]] || rm -rf -- "$_folder"' EXIT
  export MPI_START_MACHINEFILE=$_folder/machines MPI_START_HOSTFILE=$_folder/hosts MPI_START_HOST_SLOTS_FILE=$_folder/slots
  export MPI_START_NSLOTS=0 MPI_START_NHOSTS MPI_START_NSLOTS_PER_HOST MPI_START_SHARED_FS
  _hosts=()
  IFS=, read -ra entries <<<"$ANOLE_HOSTS"
  for entry in "${entries[@]}"; do
    slots=${entry##*:}
    _require_count slots
    _hosts+=("${entry%:*}")
    MPI_START_NSLOTS=$((MPI_START_NSLOTS + slots))
    echo "${entry%:*}" >>"$MPI_START_HOSTFILE"
    echo "${entry%:*} $slots" >>"$MPI_START_HOST_SLOTS_FILE"
    for ((slot = 0; slot < slots; slot++)); do echo "${entry%:*}"; done >>"$MPI_START_MACHINEFILE"
  done
  MPI_START_NHOSTS=${#_hosts[@]} MPI_START_NSLOTS_PER_HOST=${entries[0]##*:}
  if [[ ${MPI_START_SHARED_FS-} != [01] ]]; then
    case $(stat -f -c %T .) in
      nfs* | gfs* | *afs | smb* | cifs | gpfs | lustre | ceph) MPI_START_SHARED_FS=1 ;;
      *) MPI_START_SHARED_FS=0 ;;
    esac
  fi
  info_msg "$MPI_START_NSLOTS slots on $MPI_START_NHOSTS hosts"
  debug_msg "hosts: $ANOLE_HOSTS"
}

# A worker is a share of a machine, so it counts as one socket whose cores are its slots.
_count_ranks() {
  local name chosen='' threads=$MPI_START_NSLOTS_PER_HOST
  [[ ${I2G_MPI_SINGLE_PROCESS-} != 1 ]] || : "${I2G_MPI_PER_NODE:=1}"
  [[ ${I2G_MPI_SINGLE_SOCKET-} != 1 ]] || : "${I2G_MPI_PER_SOCKET:=1}"
  [[ ${I2G_MPI_SINGLE_CORE-} != 1 ]] || : "${I2G_MPI_PER_CORE:=1}"
  for name in I2G_MPI_PER_NODE I2G_MPI_PER_SOCKET I2G_MPI_PER_CORE I2G_MPI_NP; do
    [[ ${!name-} ]] || continue
    _require_count "$name"
    if [[ $chosen ]]; then warn_msg "$name is ignored, because $chosen is set"; else chosen=$name; fi
  done
  case $chosen in
    I2G_MPI_PER_NODE | I2G_MPI_PER_SOCKET) _per_host=${!chosen} ;;
    I2G_MPI_PER_CORE) _per_host=$((I2G_MPI_PER_CORE * MPI_START_NSLOTS_PER_HOST)) ;;
    *) _per_host='' ;;
  esac
  export MPI_START_NP=${I2G_MPI_NP:-${ANOLE_RANKS:-$MPI_START_NSLOTS}}
  if [[ $_per_host ]]; then
    MPI_START_NP=$((_per_host * MPI_START_NHOSTS))
    threads=$((threads > _per_host ? threads / _per_host : 1))
  fi
  [[ ${MPI_USE_OMP-} != 1 ]] || export OMP_NUM_THREADS=$threads
}

# Sets _program to the application and its arguments, as the pre-run hooks have left them.
_find_program() {
  _words=("${I2G_MPI_APPLICATION-}")
  [[ -f ${_words[0]} ]] || _split "${_words[0]}"
  [[ ${_words[0]-} ]] || _fail 1 "no program: name one, or set I2G_MPI_APPLICATION"
  _program=("${_words[@]}")
  _split "${I2G_MPI_APPLICATION_ARGS-}"
  _program+=("${_words[@]}")
  if [[ ${_program[0]} == */* ]] || ! type -P -- "${_program[0]}" >/dev/null; then
    _program[0]=$(_absolute "${_program[0]}")
    [[ ! -f ${_program[0]} || -x ${_program[0]} ]] || chmod +x -- "${_program[0]}"
  fi
}

# mpirun copies the job's folder to the other workers first, with what the hooks have made.
_launch() {
  local _command=()
  _find_program
  if [[ $_type != dummy ]]; then
    _require_count MPI_START_NP
    _command=("$_bin/mpirun" -n "$MPI_START_NP")
    [[ ! $_per_host ]] || _command+=(-N "$_per_host")
    ((MPI_START_NP <= MPI_START_NSLOTS)) || _command+=(--oversubscribe)
    _command+=(--)
  fi
  _split "${I2G_MPI_PRECOMMAND-}"
  _command=("${_words[@]}" "${_command[@]}" "${_program[@]}")
  _join "${_command[@]}"
  debug_msg "running $_text"
  _banner "running ${_program[0]}"
  (
    _redirect || exit 1
    # Most images have only bash's keyword.
    if [[ ${_command[0]} == time && ${_command[1]} != -* ]]; then
      time "${_command[@]:1}"
    else
      exec "${_command[@]}"
    fi
  ) <&0 &
  # Otherwise a signal would end this shell alone, and its step would run on.
  trap 'kill $!; exit 143' TERM
  wait $!
  local status=$?
  trap - TERM
  return "$status"
}

_redirect() {
  local in=${I2G_MPI_APPLICATION_STDIN-} out=${I2G_MPI_APPLICATION_STDOUT-} err=${I2G_MPI_APPLICATION_STDERR-}
  [[ ! $in ]] || exec <"$in" || return
  [[ ! $out ]] || exec >"$out" || return
  if [[ $err && $err == "$out" ]]; then
    exec 2>&1
  elif [[ $err ]]; then
    exec 2>"$err"
  fi
}
