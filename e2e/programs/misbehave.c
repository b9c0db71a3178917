/* misbehave HOW [CODE]: the last rank goes wrong in the given way, while the others wait for it. */
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int number(const char *variable) {
    return atoi(getenv(variable));
}

int main(int argc, char **argv) {
    const char *how = argv[1];
    int last = number("OMPI_COMM_WORLD_RANK") == number("OMPI_COMM_WORLD_SIZE") - 1;
    if (last && !strcmp(how, "skip-init")) return 0;
    MPI_Init(&argc, &argv);
    MPI_Barrier(MPI_COMM_WORLD);
    if (last && number("ANOLE_RESTARTS") == 0) {
        printf("going wrong\n");
        if (!strcmp(how, "exit")) exit(atoi(argv[2]));
        if (!strcmp(how, "abort")) MPI_Abort(MPI_COMM_WORLD, atoi(argv[2]));
        if (!strcmp(how, "wait")) pause();
        if (!strcmp(how, "crash")) raise(SIGSEGV);
        if (!strcmp(how, "lose-worker")) kill(getppid(), SIGKILL), pause();
    }
    MPI_Barrier(MPI_COMM_WORLD);
    if (last && !strcmp(how, "lose-worker-at-end") && number("ANOLE_RESTARTS") == 0) {
        sleep(1); /* The others are in MPI_Finalize by now, and the result is not written yet. */
        kill(getppid(), SIGKILL), pause();
    }
    if (last) printf("result after %d restarts\n", number("ANOLE_RESTARTS"));
    return MPI_Finalize();
}
