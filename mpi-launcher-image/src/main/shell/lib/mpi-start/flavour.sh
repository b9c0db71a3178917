# shellcheck shell=bash disable=SC2154
# Which MPI library hooks compile with. Anole's mpirun starts the programs of all of them.

_choose_flavour() {
  local type=${I2G_MPI_TYPE:-${MPI_DEFAULT_FLAVOUR:-generic}}
  type=${type,,}
  case $type in
    lam)
      warn_msg "LAM/MPI is no longer maintained; using its successor, Open MPI"
      type=openmpi
      ;;
    openmpi | mpich | mpich2 | mvapich2 | generic | dummy) ;;
    *) _fail 2 "unknown MPI type '$type'; the types are openmpi, mpich, mpich2, mvapich2, lam, generic and dummy" ;;
  esac
  _type=$type
  [[ $type == dummy ]] || _use_library "${type^^}"
  export MPI_MPICC_OPTS=${MPI_MPICC_OPTS-} MPI_MPICC=${MPI_MPICC:-mpicc} MPI_MPICXX=${MPI_MPICXX:-mpicxx}
  export MPI_MPIF77=${MPI_MPIF77:-mpif77} MPI_MPIF90=${MPI_MPIF90:-mpif90}
}

# _use_library FLAVOUR
_use_library() {
  local site=MPI_$1_PATH override=I2G_$1_PREFIX prefix
  [[ ! ${I2G_MPI_VERSION-} ]] || _choose_version "$1"
  prefix=${!override:-${!site-}}
  if [[ ! $prefix ]]; then
    _require_on_path "$1"
    prefix=$(type -P mpicc)
    prefix=${prefix%/bin/mpicc}
    # A library of the system's own is found without help.
    [[ $prefix && -e $prefix/lib/libmpi.so ]] || return 0
  fi
  [[ -d $prefix ]] || _fail 1 "$1 should be in $prefix, and there is no such folder"
  info_msg "using $1 in $prefix"
  # Hooks that call mpirun must get Anole's, and not the library's own.
  export PATH=$_bin:$prefix/bin:$PATH LD_LIBRARY_PATH=$prefix/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
  [[ ${!site-} ]] || export "$site=$prefix"
}

# _require_on_path FLAVOUR
_require_on_path() {
  local found
  found=$(_library_on_path)
  case $1:$found in
    GENERIC:* | *: | OPENMPI:"Open MPI" | MPICH:MPICH | MPICH2:MPICH | MVAPICH2:MVAPICH)
      info_msg "MPI_$1_PATH is not set; PATH has ${found:-no MPI tools}"
      ;;
    *) _fail 1 "$1 was asked for, but MPI_$1_PATH is not set and the MPI here is $found. Choose an image that has $1, or change I2G_MPI_TYPE" ;;
  esac
}

# _choose_version FLAVOUR: a site with several names each in a variable such as MPI_OPENMPI_4_1_PATH.
_choose_version() {
  local version=MPI_$1_VERSION other=MPI_$1_${I2G_MPI_VERSION//[^A-Za-z0-9]/_}_PATH
  if [[ ${!other-} ]]; then
    export "MPI_$1_PATH=${!other}"
  elif [[ ! ${!version-} ]]; then
    warn_msg "$version is not set, so nothing shows that $1 has version $I2G_MPI_VERSION"
  elif [[ ${!version}. != "$I2G_MPI_VERSION".* ]]; then
    _fail 1 "$1 $I2G_MPI_VERSION was asked for, and the version here is ${!version}. Unset I2G_MPI_VERSION to use it"
  fi
}

# Prints nothing where there are no tools to tell by, as in an image with only a finished program.
_library_on_path() {
  local compiler
  if compiler=$(type -P mpicc); then
    if [[ $("$compiler" --showme:version 2>&1 </dev/null) == *"Open MPI"* ]]; then
      echo "Open MPI"
    elif [[ -x ${compiler%/*}/mpiname ]]; then
      echo MVAPICH
    else
      echo MPICH
    fi
  elif type -P ompi_info >/dev/null; then
    echo "Open MPI"
  fi
}
