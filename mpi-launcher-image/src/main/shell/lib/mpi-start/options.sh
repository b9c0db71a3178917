# shellcheck shell=bash disable=SC2034,SC2154
# mpi-start's flags. Each sets the variable that a wrapper script could have set.

_usage() {
  cat <<'END'
usage: mpi-start [FLAGS] [--] [PROGRAM [ARGS]]
Runs a pre-run hook, an MPI program on the workers of this Anole job, and a post-run hook.

  PROGRAM ARGS   I2G_MPI_APPLICATION, I2G_MPI_APPLICATION_ARGS
  -t TYPE        I2G_MPI_TYPE: openmpi, mpich, mpich2, mvapich2, lam, generic or dummy
  -pre FILE      I2G_MPI_PRE_RUN_HOOK: sourced; its pre_run_hook is called
  -post FILE     I2G_MPI_POST_RUN_HOOK: sourced; its post_run_hook is called
  -pcmd COMMAND  I2G_MPI_PRECOMMAND: put in front of mpirun, such as time
  -np N          I2G_MPI_NP: the number of ranks; by default the job's
  -npnode N      I2G_MPI_PER_NODE: ranks on each worker; -pnode is -npnode 1
  -npsocket N    I2G_MPI_PER_SOCKET: a worker counts as one socket; -psocket is 1
  -npcore N      I2G_MPI_PER_CORE: a slot counts as one core; -pcore is 1
  -i FILE        I2G_MPI_APPLICATION_STDIN
  -o FILE        I2G_MPI_APPLICATION_STDOUT
  -e FILE        I2G_MPI_APPLICATION_STDERR
  -x NAME[=X]    export a variable to the ranks
  -d NAME=X      set a variable of mpi-start
  -c FILE        I2G_MPI_CONFIG: sourced after the flags are read
  -v, -vv, -vvv  I2G_MPI_START_VERBOSE=1, and _DEBUG=1, and _TRACE=1
  -h, -V         print this, or which mpi-start this is
END
}

_read_flags() {
  local -A variable_of=(
    [-t]=I2G_MPI_TYPE [-pre]=I2G_MPI_PRE_RUN_HOOK [-post]=I2G_MPI_POST_RUN_HOOK [-pcmd]=I2G_MPI_PRECOMMAND
    [-np]=I2G_MPI_NP [-npnode]=I2G_MPI_PER_NODE [-npsocket]=I2G_MPI_PER_SOCKET [-npcore]=I2G_MPI_PER_CORE
    [-i]=I2G_MPI_APPLICATION_STDIN [-o]=I2G_MPI_APPLICATION_STDOUT [-e]=I2G_MPI_APPLICATION_STDERR
    [-c]=I2G_MPI_CONFIG
  )
  while [[ ${1-} == -* ]]; do
    case $1 in
      --) shift && break ;;
      -h | --help) _usage && exit ;;
      -V | --version) echo "mpi-start (Anole)" && exit ;;
      -v) I2G_MPI_START_VERBOSE=1 ;;
      -vv) I2G_MPI_START_VERBOSE=1 I2G_MPI_START_DEBUG=1 ;;
      -vvv) I2G_MPI_START_VERBOSE=1 I2G_MPI_START_DEBUG=1 I2G_MPI_START_TRACE=1 ;;
      -pnode) I2G_MPI_SINGLE_PROCESS=1 ;;
      -psocket) I2G_MPI_SINGLE_SOCKET=1 ;;
      -pcore) I2G_MPI_SINGLE_CORE=1 ;;
      *)
        [[ $1 == -[xd] || ${variable_of[$1]-} ]] || _fail 1 "unknown flag $1; mpi-start -h lists them"
        (($# > 1)) || _fail 1 "$1 needs a value"
        case $1 in
          -x) if [[ $2 == *=* ]]; then mpi_start_export_variable "${2%%=*}" "${2#*=}"; else mpi_start_export_variable "$2"; fi ;;
          -d) _define "$2" ;;
          *) _define "${variable_of[$1]}=$2" ;;
        esac
        shift
        ;;
    esac
    shift
  done
  if (($#)); then
    _join "${@:2}"
    I2G_MPI_APPLICATION=$1 I2G_MPI_APPLICATION_ARGS=$_text
  fi
}

# _define NAME=VALUE
_define() {
  [[ $1 == *=* ]] || _fail 1 "-d needs NAME=VALUE, not '$1'"
  _require_name "${1%%=*}"
  printf -v "${1%%=*}" %s "${1#*=}"
}
