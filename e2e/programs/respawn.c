/*
 * respawn SCENARIO [VICTIM]...: ULFM and MPI_Comm_spawn together, written the plain way, without
 * the precautions of heal.h. A VICTIM is a rank that kills itself, or "outside" to wait for a loss.
 */
#include <mpi.h>

#include <mpi-ext.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { STEPS_PER_LOSS = 5, MAX_RANKS = 16 };

static char **args;
static MPI_Comm parent;
static bool keep_bridge;

#define MUST(call) must(call, #call)
static void must(int error, const char *call) {
    if (error == MPI_SUCCESS) return;
    fprintf(stderr, "%s failed with error %d\n", call, error);
    MPI_Abort(MPI_COMM_WORLD, 3);
}

static int rank_in(MPI_Comm comm) {
    int rank;
    MPI_Comm_rank(comm, &rank);
    return rank;
}

static int size_of(MPI_Comm comm) {
    int size;
    MPI_Comm_size(comm, &size);
    return size;
}

/* The parents spawn; the children pass MPI_COMM_NULL. Both get the communicator of them all. */
static MPI_Comm unite(MPI_Comm parents, int count, MPI_Info info) {
    MPI_Comm bridge = parent, merged;
    if (parents != MPI_COMM_NULL) {
        MUST(MPI_Comm_spawn(args[0], args + 1, count, info, 0, parents, &bridge,
                            MPI_ERRCODES_IGNORE));
    }
    MUST(MPI_Intercomm_merge(bridge, parents == MPI_COMM_NULL, &merged));
    MPI_Comm_set_errhandler(merged, MPI_ERRORS_RETURN);
    if (!keep_bridge) MPI_Comm_free(&bridge);
    return merged;
}

/* Nobody dies: two children join, and all meet at a barrier. */
static MPI_Comm merge(void) {
    MPI_Comm all =
        unite(parent == MPI_COMM_NULL ? MPI_COMM_WORLD : MPI_COMM_NULL, 2, MPI_INFO_NULL);
    MUST(MPI_Barrier(all));
    if (rank_in(all) == 0) printf("%d ranks met\n", size_of(all));
    return all;
}

/* The last child dies while all others wait for a word from it. */
static void child_dies(void) {
    MPI_Comm all = merge(), survivors;
    int victim = size_of(all) - 1, word, error_class;
    if (rank_in(all) == victim) {
        for (int other = 0; other < victim; other++) {
            MUST(MPI_Recv(NULL, 0, MPI_INT, other, 0, all, MPI_STATUS_IGNORE));
        }
        raise(SIGKILL);
    }
    MPI_Send(NULL, 0, MPI_INT, victim, 0, all); /* It has left the barrier. */
    MPI_Error_class(MPI_Recv(&word, 1, MPI_INT, victim, 0, all, MPI_STATUS_IGNORE), &error_class);
    MUST(MPIX_Comm_shrink(all, &survivors));
    printf("rank %d saw %s and shrank to %d\n", rank_in(all),
           error_class == MPIX_ERR_PROC_FAILED ? "a failed process" : "something else",
           size_of(survivors));
    MPI_Comm_free(&all);
}

/* What the survivors hand to a replacement. Each loss is of one rank. */
typedef struct {
    int step, total, losses, lost_rank;
} State;

static int missing_rank(MPI_Comm before, MPI_Comm after) {
    MPI_Group all, left, lost;
    int first = 0, rank;
    MPI_Comm_group(before, &all);
    MPI_Comm_group(after, &left);
    MPI_Group_difference(all, left, &lost);
    MPI_Group_translate_ranks(lost, 1, &first, all, &rank);
    return rank;
}

/* Fills the gap in `broken`, which is MPI_COMM_NULL for the replacement. `hosts` may be NULL. */
static MPI_Comm repair(MPI_Comm broken, State *state, char hosts[][MPI_MAX_PROCESSOR_NAME]) {
    MPI_Comm survivors = MPI_COMM_NULL, ordered;
    MPI_Info info;
    MPI_Info_create(&info);
    if (broken != MPI_COMM_NULL) {
        MUST(MPIX_Comm_shrink(broken, &survivors));
        state->lost_rank = missing_rank(broken, survivors);
        state->losses++;
        if (hosts) MPI_Info_set(info, "host", hosts[state->lost_rank]);
    }
    MPI_Comm merged = unite(survivors, 1, info);
    MPI_Info_free(&info);
    MUST(MPI_Bcast(state, sizeof *state, MPI_BYTE, 0, merged));
    int rank = broken == MPI_COMM_NULL ? state->lost_rank : rank_in(broken);
    MUST(MPI_Comm_split(merged, 0, rank, &ordered));
    MPI_Comm_free(&merged);
    if (broken != MPI_COMM_NULL) MPI_Comm_free(&survivors);
    if (broken != MPI_COMM_NULL && broken != MPI_COMM_WORLD) MPI_Comm_free(&broken);
    return ordered;
}

/* In each step every rank adds its rank + 1 to the total, which so tells whether all took part. */
static void replace(char **victims, int count, bool on_same_host) {
    char own[MPI_MAX_PROCESSOR_NAME], hosts[MAX_RANKS][MPI_MAX_PROCESSOR_NAME];
    int length;
    State state = {0};
    MPI_Comm comm = parent == MPI_COMM_NULL ? MPI_COMM_WORLD : repair(MPI_COMM_NULL, &state, NULL);
    if (size_of(comm) > MAX_RANKS) MPI_Abort(MPI_COMM_WORLD, 2);
    MPI_Get_processor_name(own, &length);
    while (state.step < (count + 1) * STEPS_PER_LOSS) {
        bool due = state.losses < count && state.step == (state.losses + 1) * STEPS_PER_LOSS;
        bool waiting = due && !strcmp(victims[state.losses], "outside");
        int share = rank_in(comm) + 1, sum = 0;
        if (due && !waiting && atoi(victims[state.losses]) == rank_in(comm)) raise(SIGKILL);
        if (waiting) usleep(20000);
        int good = !MPI_Allreduce(&share, &sum, 1, MPI_INT, MPI_SUM, comm);
        if (good && !due) {
            good = !MPI_Allgather(own, sizeof own, MPI_CHAR, hosts, sizeof own, MPI_CHAR, comm);
        }
        if (!good) MPIX_Comm_revoke(comm);
        if (MPIX_Comm_agree(comm, &good) || !good) {
            comm = repair(comm, &state, on_same_host ? hosts : NULL);
        } else if (!waiting) {
            state.total += sum;
            if (++state.step % STEPS_PER_LOSS == 0) {
                printf("step %d: rank %d on %s\n", state.step, rank_in(comm), own);
            }
        }
    }
    if (rank_in(comm) == 0) {
        printf("%d ranks, %d losses, total %d\n", size_of(comm), state.losses, state.total);
    }
}

int main(int argc, char **argv) {
    args = argv;
    MPI_Init(&argc, &argv);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_get_parent(&parent);
    /* Open MPI 5.0 cannot finalize with more than one communicator that spans worlds. */
    keep_bridge = !strcmp(argv[1], "merge-and-keep");
    if (!strcmp(argv[1], "merge") || keep_bridge)
        merge();
    else if (!strcmp(argv[1], "child-dies"))
        child_dies();
    else if (!strcmp(argv[1], "replace"))
        replace(argv + 2, argc - 2, false);
    else if (!strcmp(argv[1], "replace-on-same-host"))
        replace(argv + 2, argc - 2, true);
    else
        MPI_Abort(MPI_COMM_WORLD, 2);
    return MPI_Finalize();
}
