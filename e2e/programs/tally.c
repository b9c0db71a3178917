/*
 * tally FOLDER [HABIT]: a program for fault tests. It computes until it is told to finish, heals in
 * memory as heat does, and resumes from disk after a restart. All ranks must see FOLDER:
 *
 *   finish      create it, and the job ends
 *   checkpoint  "STEP VALUE...", one value per rank
 *   answer      the same, once the job has been told to finish
 *   rank-R      a line "WORKER PID" from each process that has been rank R
 *   overlaps    a line from each process that still ran after another had taken its rank
 *   warnings    a line "RANK" for each SIGUSR1 that a rank has got
 *
 * HABIT: "spin" never sleeps, "flood" prints without end, and "leave" exits with 0 when warned.
 */
#include "../../examples/heat/heal.h"

#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STEP_MICROS = 40000, WATCH_MICROS = 20000, STEPS_PER_CHECKPOINT = 5, MOST_RANKS = 64 };
enum { TOLD_TO_FINISH = 1, LEAVING = 2 };

typedef struct {
    uint64_t step, value;
} State;

static const char *habit, *worker;
static volatile sig_atomic_t warnings;

static bool has_habit(const char *name) {
    return strcmp(habit, name) == 0;
}

static int open_to_append(const char *name) {
    int file = open(name, O_WRONLY | O_CREAT | O_APPEND, 0666);
    if (file < 0) heal_abort("cannot write %s", name);
    return file;
}

/* ---- Witnessing ---- */

static struct {
    int rank, file;
    off_t end; /* of this process's line: one that follows is a successor's */
} claim;

static void note_warning(int signal_number) {
    (void)signal_number;
    warnings++;
}

/* A thread, because a rank that is cut off from its peers never returns from MPI. */
static void *witness(void *unused) {
    bool overlapped = false;
    int overlaps = open_to_append("overlaps"), warned = open_to_append("warnings");
    for (int recorded = 0;; usleep(WATCH_MICROS)) {
        struct stat claims;
        if (!overlapped && fstat(claim.file, &claims) == 0 && claims.st_size > claim.end) {
            dprintf(overlaps, "%s still ran rank %d\n", worker, claim.rank);
            overlapped = true;
        }
        for (; recorded < warnings; recorded++) dprintf(warned, "%d\n", claim.rank);
    }
    return unused;
}

static void claim_rank(int rank) {
    char name[32];
    snprintf(name, sizeof name, "rank-%d", rank);
    claim.rank = rank;
    claim.file = open_to_append(name);
    dprintf(claim.file, "%s %ld\n", worker, (long)getpid());
    claim.end = lseek(claim.file, 0, SEEK_CUR);
    pthread_t thread;
    if (pthread_create(&thread, NULL, witness, NULL) != 0) heal_abort("cannot start a thread");
}

/* ---- The disk ---- */

static int save(const Heal *heal, const State *state, const char *name) {
    uint64_t values[MOST_RANKS];
    HEAL_TRY(MPI_Gather(&state->value, 1, MPI_UINT64_T, values, 1, MPI_UINT64_T, 0, heal->comm));
    if (heal->rank != 0) return MPI_SUCCESS;
    FILE *file = fopen(worker, "w");
    if (!file) heal_abort("cannot write %s", worker);
    fprintf(file, "%" PRIu64, state->step);
    for (int rank = 0; rank < heal->size; rank++) fprintf(file, " %" PRIu64, values[rank]);
    if (fclose(file) != 0 || rename(worker, name) != 0) heal_abort("cannot write %s", name);
    return MPI_SUCCESS;
}

static int load(const Heal *heal, State *state) {
    uint64_t numbers[1 + MOST_RANKS] = {0};
    FILE *file = heal->rank == 0 ? fopen("checkpoint", "r") : NULL;
    for (int i = 0; file && i <= heal->size; i++) {
        if (fscanf(file, "%" SCNu64, &numbers[i]) != 1) heal_abort("the checkpoint is damaged");
    }
    if (file) fclose(file);
    HEAL_TRY(MPI_Bcast(numbers, 1 + heal->size, MPI_UINT64_T, 0, heal->comm));
    *state = (State){.step = numbers[0], .value = numbers[1 + heal->rank]};
    return MPI_SUCCESS;
}

/* ---- The run ---- */

static void pass_time(void) {
    if (!has_habit("spin") && !has_habit("flood")) {
        usleep(STEP_MICROS);
        return;
    }
    for (double until = MPI_Wtime() + STEP_MICROS / 1e6; MPI_Wtime() < until;) {
        if (has_habit("flood")) printf("tally: %0100d\n", 0);
    }
}

/* Every value depends on all earlier ones, so a step that is lost or repeated shows at the end. */
static int advance(const Heal *heal, State *state) {
    int left = (heal->rank + heal->size - 1) % heal->size, right = (heal->rank + 1) % heal->size;
    uint64_t from_left;
    HEAL_TRY(MPI_Sendrecv(&state->value, 1, MPI_UINT64_T, right, 0, &from_left, 1, MPI_UINT64_T,
                          left, 0, heal->comm, MPI_STATUS_IGNORE));
    state->step++;
    state->value = state->value * 31 + from_left * 38 + state->step * (heal->rank + 1);
    return MPI_SUCCESS;
}

static int solve(Heal *heal, State *state) {
    if (state->step == 0) HEAL_TRY(load(heal, state));
    int stop = 0;
    while (!stop) {
        for (int i = 0; i < STEPS_PER_CHECKPOINT; i++) {
            HEAL_TRY(advance(heal, state));
            pass_time();
        }
        HEAL_TRY(heal_checkpoint(heal, (long)state->step));
        HEAL_TRY(save(heal, state, "checkpoint"));
        int wish = (access("finish", F_OK) == 0 ? TOLD_TO_FINISH : 0) |
                   (warnings && has_habit("leave") ? LEAVING : 0);
        HEAL_TRY(MPI_Allreduce(&wish, &stop, 1, MPI_INT, MPI_BOR, heal->comm));
    }
    if (stop & TOLD_TO_FINISH) return save(heal, state, "answer");
    pass_time(); /* for the witness to record the warning */
    return MPI_SUCCESS;
}

int main(int argc, char **argv) {
    signal(SIGUSR1, note_warning);
    MPI_Init(&argc, &argv);
    worker = getenv("ANOLE_WORKER");
    if (argc < 2 || !worker) heal_abort("usage, under Anole: tally FOLDER [spin|flood|leave]");
    if (chdir(argv[1]) != 0) heal_abort("no folder %s", argv[1]);
    habit = argc > 2 ? argv[2] : "";

    Heal heal;
    heal_init(&heal, argv);
    if (heal.size > MOST_RANKS) heal_abort("more than %d ranks", MOST_RANKS);
    State state = {0};
    heal_protect(&heal, &state, sizeof state);
    claim_rank(heal.rank);
    printf("tally: rank %d on %s\n", heal.rank, worker);
    while (heal_recover(&heal, solve(&heal, &state))) continue;

    heal_free(&heal);
    return MPI_Finalize();
}
