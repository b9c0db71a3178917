/*
 * divide: counts the primes below a limit, by divide and conquer.
 *
 * A process hands the upper half of its range to a child that it spawns, and goes on with the lower
 * half, DEPTH times. Its children do the same, so one process becomes 2^DEPTH. When the slots run
 * out, MPI_Comm_spawn makes the job grow.
 */
#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2, MAX_DEPTH = 10 };
static const long MAX_LIMIT = 1000000000000;

/* The numbers from `from` to just before `to`, which are to be halved `depth` times. */
typedef struct {
    long from, to, depth;
} Task;

typedef struct {
    long primes, processes;
} Answer;

static bool is_prime(long n) {
    for (long divisor = 2; divisor * divisor <= n; divisor++) {
        if (n % divisor == 0) return false;
    }
    return n >= 2;
}

static long count_primes(Task task) {
    char host[MPI_MAX_PROCESSOR_NAME];
    int length;
    long primes = 0;
    for (long n = task.from; n < task.to; n++) primes += is_prime(n);
    MPI_Get_processor_name(host, &length);
    printf("divide: %ld primes from %ld to %ld, on %s\n", primes, task.from, task.to - 1, host);
    return primes;
}

/* False if the job may not grow any further. */
static bool spawn(char *program, MPI_Comm *child) {
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    int error = MPI_Comm_spawn(program, MPI_ARGV_NULL, 1, MPI_INFO_NULL, 0, MPI_COMM_SELF, child,
                               MPI_ERRCODES_IGNORE);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_ARE_FATAL);
    if (error == MPI_SUCCESS) MPI_Comm_set_errhandler(*child, MPI_ERRORS_ARE_FATAL);
    return error == MPI_SUCCESS;
}

static Answer conquer(char *program, Task task) {
    MPI_Comm child;
    if (task.depth == 0 || !spawn(program, &child)) return (Answer){count_primes(task), 1};

    long middle = task.from + (task.to - task.from) / 2;
    Task upper = {middle, task.to, task.depth - 1}, lower = {task.from, middle, task.depth - 1};
    MPI_Send(&upper, 3, MPI_LONG, 0, 0, child);
    Answer mine = conquer(program, lower), theirs;
    MPI_Recv(&theirs, 2, MPI_LONG, 0, 0, child, MPI_STATUS_IGNORE);
    MPI_Comm_disconnect(&child);
    return (Answer){mine.primes + theirs.primes, mine.processes + theirs.processes};
}

static int serve(char *program, MPI_Comm parent) {
    Task task;
    MPI_Recv(&task, 3, MPI_LONG, 0, 0, parent, MPI_STATUS_IGNORE);
    Answer answer = conquer(program, task);
    MPI_Send(&answer, 2, MPI_LONG, 0, 0, parent);
    MPI_Comm_disconnect(&parent);
    return EXIT_SUCCESS;
}

/* A whole number up to `max`, or else a negative one. */
static long number(const char *text, long max) {
    char *end;
    long value = strtol(text, &end, 10);
    return end == text || *end || value > max ? -1 : value;
}

static int report(Answer total, long limit, const char *path) {
    printf("divide: %ld primes below %ld, by %ld processes\n", total.primes, limit,
           total.processes);
    FILE *file = fopen(path, "w");
    if (file && fprintf(file, "%ld\n", total.primes) > 0 && fclose(file) == 0) return EXIT_SUCCESS;
    perror(path);
    return EXIT_FAILURE;
}

/* The ranks that the job starts with share the range out. */
static int lead(int argc, char **argv) {
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    long limit = argc == 4 ? number(argv[1], MAX_LIMIT) : -1;
    long depth = argc == 4 ? number(argv[2], MAX_DEPTH) : -1;
    if (limit < 0 || depth < 0) {
        if (rank == 0) fprintf(stderr, "usage: divide LIMIT DEPTH(0-%d) FILE\n", MAX_DEPTH);
        return EXIT_USAGE;
    }
    Task share = {limit * rank / size, limit * (rank + 1) / size, depth};
    Answer mine = conquer(argv[0], share), total;
    MPI_Reduce(&mine, &total, 2, MPI_LONG, MPI_SUM, 0, MPI_COMM_WORLD);
    return rank == 0 ? report(total, limit, argv[3]) : EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    MPI_Comm parent;
    setvbuf(stdout, NULL, _IOLBF, 0);
    MPI_Init(&argc, &argv);
    MPI_Comm_get_parent(&parent);
    int code = parent == MPI_COMM_NULL ? lead(argc, argv) : serve(argv[0], parent);
    MPI_Finalize();
    return code;
}
