/* What `anole doctor` runs on two workers. Findings.java reads the lines that start with "probe:".
 */
#include <glob.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* Many packets, so that a wrong MTU shows. */
enum { BYTES = 1 << 20, SECONDS_TO_MEET = 30 };

static size_t count_paths(const char *pattern) {
    glob_t found;
    return glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
}

int main(int argc, char **argv) {
    static char sent[BYTES], received[BYTES];
    struct rlimit memlock;
    getrlimit(RLIMIT_MEMLOCK, &memlock);
    printf("probe: node=%s memlock=%lld adapters=%zu\n", getenv("PROBE_NODE"),
           memlock.rlim_cur == RLIM_INFINITY ? -1 : (long long)memlock.rlim_cur,
           count_paths("/sys/class/infiniband/*"));
    fflush(stdout);

    alarm(SECONDS_TO_MEET);
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int i = 0; i < BYTES; i++) sent[i] = (char)(i % 251);
    MPI_Sendrecv(sent, BYTES, MPI_BYTE, 1 - rank, 0, received, BYTES, MPI_BYTE, 1 - rank, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    int intact = memcmp(sent, received, BYTES) == 0;
    printf("probe: %s\n", intact ? "reached" : "corrupted");
    fflush(stdout);
    MPI_Finalize();
    return !intact;
}
