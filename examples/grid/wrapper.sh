#!/bin/bash
# usage: wrapper.sh PROGRAM FLAVOUR
# The job's Executable. It runs once, on the first host, and tells mpi-start what to do.
program=$1 flavour=$2

export I2G_MPI_APPLICATION=$PWD/$program
export I2G_MPI_APPLICATION_ARGS=""
export I2G_MPI_TYPE=${flavour,,}
export I2G_MPI_PRE_RUN_HOOK=hooks.sh
export I2G_MPI_POST_RUN_HOOK=hooks.sh

# The site says where it keeps each flavour.
site_path=MPI_${flavour}_PATH
export "I2G_${flavour}_PREFIX=${!site_path}"

# Set these to 1 to see what mpi-start does.
export I2G_MPI_START_VERBOSE=0 I2G_MPI_START_DEBUG=0

"$I2G_MPI_START"
