/*
 * The job on which the runtime's start-up caches are trained. It takes the paths whose speed
 * matters: a launch, output, a lost worker, a spawn onto a new one, and a clean end.
 */
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include <mpi-ext.h>

int main(int argc, char **argv) {
    MPI_Comm family, survivors;
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_get_parent(&family);
    printf("rank %d is up\n", rank);
    if (family == MPI_COMM_NULL) {
        MPI_Barrier(MPI_COMM_WORLD);
        if (rank == 1) {
            kill(getppid(), SIGKILL);
            pause();
        }
        MPI_Recv(NULL, 0, MPI_BYTE, 1, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE); /* Ends in an error. */
        MPIX_Comm_shrink(MPI_COMM_WORLD, &survivors);
        MPI_Comm_set_errhandler(survivors, MPI_ERRORS_ARE_FATAL);
        MPI_Comm_spawn(argv[0], MPI_ARGV_NULL, 1, MPI_INFO_NULL, 0, survivors, &family,
                       MPI_ERRCODES_IGNORE);
    }
    MPI_Comm_disconnect(&family);
    return MPI_Finalize();
}
