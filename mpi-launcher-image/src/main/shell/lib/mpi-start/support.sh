# shellcheck shell=bash disable=SC2154
# The functions that hooks may call, and small ones that all of mpi-start uses.

error_msg() { printf 'mpi-start [ERROR  ]: %s\n' "$*" >&2; }
warn_msg() { printf 'mpi-start [WARNING]: %s\n' "$*" >&2; }
info_msg() { ! _verbose || printf 'mpi-start [INFO   ]: %s\n' "$*" >&2; }
debug_msg() { ! _verbose || [[ ${I2G_MPI_START_DEBUG-} != 1 ]] || printf 'mpi-start [DEBUG  ]: %s\n' "$*" >&2; }

# mpi_start_foreach_host FUNCTION: calls it with each host's name. Fails if any call does.
mpi_start_foreach_host() {
  local _host _result=0
  for _host in "${_hosts[@]}"; do "$@" "$_host" || _result=$?; done
  return "$_result"
}

# mpi_start_export_variable NAME [VALUE]: for the ranks, which get all that is exported.
mpi_start_export_variable() {
  _require_name "${1-}"
  if (($# > 1)); then export "$1=$2"; else export "${1?}"; fi
}

# copy_from_node HOST FILE DESTINATION
copy_from_node() { "$_bin/anole-copy-from" "$@"; }

_verbose() { [[ ${I2G_MPI_START_VERBOSE-} == 1 ]]; }
_banner() { ! _verbose || printf '=== mpi-start: %s ===\n' "$1"; }

# _fail CODE MESSAGE
_fail() {
  error_msg "$2"
  exit "$1"
}

# Bash would run a command that is hidden in a name or a number, so both are checked before use.
_require_name() { [[ $1 =~ ^[A-Za-z_][A-Za-z0-9_]*$ ]] || _fail 1 "'$1' is not a variable's name"; }
_require_count() { [[ ${!1} =~ ^[1-9][0-9]{0,5}$ ]] || _fail 1 "$1 must be a number from 1 to 999999, not '${!1}'"; }

# _require_syntax FILE: sourcing would go on with whatever comes before the error.
_require_syntax() { [[ ! -f $1 ]] || "$BASH" -O extglob -n -- "$1" || _fail 2 "bash cannot read the hook file $1"; }

_absolute() { if [[ $1 == /* || ! $1 ]]; then printf %s "$1"; else printf %s "$PWD/$1"; fi; }

# _split TEXT: sets _words. Quotes hold a word together, as in a shell, but nothing is expanded.
_split() {
  local LC_ALL=C rest=$1 word='' begun=''
  local piece="^(([[:space:]]+)|'([^']*)'|\"([^\"]*)\"|\\\\(.)|([^[:space:]'\"\\]+|.))"
  _words=()
  while [[ $rest =~ $piece ]]; do
    rest=${rest:${#BASH_REMATCH[0]}}
    if [[ ${BASH_REMATCH[2]} ]]; then
      [[ ! $begun ]] || _words+=("$word")
      word='' begun=''
    else
      word+=${BASH_REMATCH[3]}${BASH_REMATCH[4]}${BASH_REMATCH[5]}${BASH_REMATCH[6]}
      # As an argument, it would let the program run on without the input or output that was meant.
      if [[ ! $begun && ${BASH_REMATCH[6]} =~ ^([0-9]?[\<\>]|[|\;]$) ]]; then
        _fail 1 "no shell reads '$1'. Redirect with I2G_MPI_APPLICATION_STDIN, _STDOUT or _STDERR, or quote $word"
      fi
      begun=yes
    fi
  done
  [[ ! $begun ]] || _words+=("$word")
}

# _join WORD...: sets _text to what _split makes these words of.
_join() {
  local word quote="'" quoted_quote="'\"'\"'"
  _text=''
  for word; do
    [[ $word && $word != *[[:space:]\'\"\\\<\>\|\;]* ]] || word=$quote${word//$quote/$quoted_quote}$quote
    _text+=${_text:+ }$word
  done
}
