/* Times latency (us), bandwidth (MB/s) and allreduce (us) on two ranks. Prints the best rounds. */
#include <mpi.h>
#include <stdio.h>

enum { ROUNDS = 15, LARGE = 1 << 20 };

static int rank, size;
static char buffer[LARGE];

static void ping_pong(int bytes) {
    int peer = size - 1 - rank;
    if (rank == 0) MPI_Send(buffer, bytes, MPI_BYTE, peer, 0, MPI_COMM_WORLD);
    MPI_Recv(buffer, bytes, MPI_BYTE, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank != 0) MPI_Send(buffer, bytes, MPI_BYTE, peer, 0, MPI_COMM_WORLD);
}

static void allreduce(int bytes) {
    MPI_Allreduce(MPI_IN_PLACE, buffer, bytes / sizeof(int), MPI_INT, MPI_SUM, MPI_COMM_WORLD);
}

static double microseconds(void (*operation)(int), int bytes, int repeats) {
    double best = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
        MPI_Barrier(MPI_COMM_WORLD);
        double start = MPI_Wtime();
        for (int i = 0; i < repeats; i++) operation(bytes);
        double each = (MPI_Wtime() - start) / repeats * 1e6;
        if (each < best) best = each;
    }
    return best;
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (size != 2) MPI_Abort(MPI_COMM_WORLD, 2);
    double latency = microseconds(ping_pong, 8, 2000) / 2;
    double bandwidth = LARGE / (microseconds(ping_pong, LARGE, 50) / 2);
    double reduction = microseconds(allreduce, 1024, 2000);
    if (rank == 0)
        printf("traffic: latency %f bandwidth %f allreduce %f\n", latency, bandwidth, reduction);
    return MPI_Finalize();
}
