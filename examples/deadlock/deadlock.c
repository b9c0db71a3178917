/*
 * A program that hangs, to try `anole stacks` on. Rank 0 waits for a result, which the others send
 * only after a barrier that rank 0 never reaches.
 */
#include <mpi.h>
#include <stdio.h>

static void collect(int workers) {
    for (int i = 0; i < workers; i++) {
        int result;
        MPI_Recv(&result, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        printf("deadlock: got %d\n", result);
    }
}

static void work(int rank) {
    int result = rank * rank;
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Send(&result, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
}

int main(int argc, char **argv) {
    int rank, size;

    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    printf("deadlock: rank %d of %d has started\n", rank, size);
    fflush(stdout);
    if (rank == 0) {
        collect(size - 1);
    } else {
        work(rank);
    }
    MPI_Finalize();
    return 0;
}
