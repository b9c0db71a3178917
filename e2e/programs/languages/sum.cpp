// Sums the ranks. With an argument it then waits for ever, as do sum08.f90 and sum.py.
#include <iostream>
#include <mpi.h>

namespace solver {
struct Ring {
    static void wait(int tag) {
        MPI_Recv(nullptr, 0, MPI_INT, MPI_ANY_SOURCE, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
};
} // namespace solver

int main(int argc, char **argv) {
    int rank, sum;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 0) std::cout << "C++ " << sum << std::endl;
    if (argc > 1) solver::Ring::wait(0);
    MPI_Finalize();
}
