# shellcheck shell=bash
# mpi-start sources this file, and calls one function before the ranks start and one after they end.

# What it makes in the job's folder reaches every host.
pre_run_hook() {
  echo "Compiling ${I2G_MPI_APPLICATION##*/}.c"
  # shellcheck disable=SC2086 # The site's options are several words.
  "$MPI_MPICC" $MPI_MPICC_OPTS -o "$I2G_MPI_APPLICATION" "$I2G_MPI_APPLICATION.c"
}

post_run_hook() {
  echo "Ran $MPI_START_NP ranks on $MPI_START_NHOSTS hosts"
}
