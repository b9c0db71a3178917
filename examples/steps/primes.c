/* usage: primes FILE. Counts the primes up to the number in FILE, which every rank reads. */
#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>

static bool is_prime(long n) {
    for (long divisor = 2; divisor <= n / divisor; divisor++) {
        if (n % divisor == 0) return false;
    }
    return true;
}

int main(int argc, char **argv) {
    int rank, size;
    long limit = 0, mine = 0, total = 0;

    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (!file || fscanf(file, "%ld", &limit) != 1) {
        fprintf(stderr, "usage: primes FILE, where FILE holds a number\n");
        MPI_Abort(MPI_COMM_WORLD, 2);
        return 2;
    }
    fclose(file);

    for (long n = 2 + rank; n <= limit; n += size) mine += is_prime(n);
    MPI_Reduce(&mine, &total, 1, MPI_LONG, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0) printf("%ld\n", total);
    MPI_Finalize();
    return 0;
}
