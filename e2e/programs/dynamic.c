/* dynamic SCENARIO [ARGUMENTS]: MPI's dynamic process management, one scenario per function. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char **args;
static int rank;
static MPI_Comm parent;

static MPI_Comm spawn(char *program, int count, MPI_Info info, int *error) {
    MPI_Comm children;
    *error = MPI_Comm_spawn(program, args + 1, count, info, 0, MPI_COMM_WORLD, &children,
                            MPI_ERRCODES_IGNORE);
    return children;
}

/* grow COUNT [ROUNDS]: spawns, merges, counts the members and disconnects. */
static void grow(void) {
    int rounds = parent == MPI_COMM_NULL && args[3] ? atoi(args[3]) : 1;
    for (int round = 0, error; round < rounds; round++) {
        MPI_Comm merged, family = parent;
        int one = 1, members;
        if (parent == MPI_COMM_NULL) {
            family = spawn(args[0], atoi(args[2]), MPI_INFO_NULL, &error);
        } else {
            printf("child %d on %s\n", rank, getenv("ANOLE_WORKER"));
        }
        MPI_Intercomm_merge(family, parent != MPI_COMM_NULL, &merged);
        MPI_Allreduce(&one, &members, 1, MPI_INT, MPI_SUM, merged);
        if (parent == MPI_COMM_NULL && rank == 0) printf("members %d\n", members);
        MPI_Comm_free(&merged);
        MPI_Comm_disconnect(&family);
    }
}

/* Two programs in one spawn, each with arguments and a directory of its own. */
static void multiple(void) {
    MPI_Comm family = parent;
    if (parent == MPI_COMM_NULL) {
        char *first[] = {"multiple", "a b", NULL}, *second[] = {"multiple", "$(c) \xc3\xa9", NULL};
        MPI_Info infos[2];
        MPI_Info_create(&infos[0]);
        MPI_Info_create(&infos[1]);
        MPI_Info_set(infos[0], "wdir", "/usr");
        MPI_Info_set(infos[1], "wdir", "/etc");
        MPI_Comm_spawn_multiple(2, (char *[]){args[0], args[0]}, (char **[]){first, second},
                                (int[]){1, 2}, infos, 0, MPI_COMM_WORLD, &family,
                                MPI_ERRCODES_IGNORE);
    } else {
        int *app, known;
        char directory[256];
        MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_APPNUM, &app, &known);
        printf("child %d is app %d with [%s] in %s\n", rank, known ? *app : -1, args[2],
               getcwd(directory, sizeof directory));
    }
    MPI_Comm_disconnect(&family);
}

/* refused PROGRAM COUNT: a spawn that must fail on every rank, after which the job goes on. */
static void refused(void) {
    int error, failures;
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    spawn(args[2], atoi(args[3]), MPI_INFO_NULL, &error);
    error = error != MPI_SUCCESS;
    MPI_Allreduce(&error, &failures, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 0) printf("spawn failed on %d ranks\n", failures);
}

/* Rank 0 publishes a port; rank 1 looks it up, connects, and sees it withdrawn. */
static void names(void) {
    char port[MPI_MAX_PORT_NAME];
    int word = 42;
    MPI_Comm link;
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    if (rank == 0) {
        MPI_Open_port(MPI_INFO_NULL, port);
        MPI_Publish_name("ocean", MPI_INFO_NULL, port);
        MPI_Barrier(MPI_COMM_WORLD);
        MPI_Comm_accept(port, MPI_INFO_NULL, 0, MPI_COMM_SELF, &link);
        MPI_Send(&word, 1, MPI_INT, 0, 0, link);
        MPI_Unpublish_name("ocean", MPI_INFO_NULL, port);
    } else {
        MPI_Barrier(MPI_COMM_WORLD);
        if (MPI_Lookup_name("ocean", MPI_INFO_NULL, port)) MPI_Abort(MPI_COMM_WORLD, 3);
        MPI_Comm_connect(port, MPI_INFO_NULL, 0, MPI_COMM_SELF, &link);
        word = 0;
        MPI_Recv(&word, 1, MPI_INT, 0, 0, link, MPI_STATUS_IGNORE);
    }
    MPI_Comm_disconnect(&link);
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 1) {
        int gone = MPI_Lookup_name("ocean", MPI_INFO_NULL, port) != MPI_SUCCESS;
        printf("received %d; the name is %s\n", word, gone ? "gone" : "still there");
    }
}

/* Every rank sends every other a large message, which takes other paths than a small one. */
static void exchange(void) {
    enum { WORDS = 1 << 18 };
    int size, wrong = 0;
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    int *out = malloc(sizeof(int) * WORDS * size), *in = malloc(sizeof(int) * WORDS * size);
    for (int i = 0; i < WORDS * size; i++) out[i] = rank + i % WORDS;
    MPI_Alltoall(out, WORDS, MPI_INT, in, WORDS, MPI_INT, MPI_COMM_WORLD);
    for (int i = 0; i < WORDS * size; i++) wrong += in[i] != i / WORDS + i % WORDS;
    printf("rank %d of %d on %s got %d wrong words\n", rank, size, getenv("ANOLE_WORKER"), wrong);
    free(out);
    free(in);
}

int main(int argc, char **argv) {
    args = argv;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_get_parent(&parent);
    if (!strcmp(argv[1], "grow"))
        grow();
    else if (!strcmp(argv[1], "multiple"))
        multiple();
    else if (!strcmp(argv[1], "refused"))
        refused();
    else if (!strcmp(argv[1], "names"))
        names();
    else if (!strcmp(argv[1], "exchange"))
        exchange();
    else
        MPI_Abort(MPI_COMM_WORLD, 2);
    return MPI_Finalize();
}
