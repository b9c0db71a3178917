/*
 * heat: a torch moves over a square plate whose edges wrap round, and the heat spreads.
 *
 * Each rank owns a strip of rows, and trades its edge rows with its neighbours at every step.
 * heal.h replaces lost ranks. The final checksum is the same, bit for bit, for any number of ranks
 * and any losses. No heat leaves the plate, so a mistake at any step would show in it.
 */
#include "heal.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <time.h>
#include <unistd.h>

#define USAGE                                                                                      \
    "usage: heat [--steps N] [--size N] [--checkpoint-every N] [--report-every N] [--pace MS]\n"   \
    "            [--output FILE]"

enum { EXIT_USAGE = 2, MAX_SIZE = 16000 }; /* the largest plate still fits one rank's checkpoint */

typedef struct {
    long steps, size, checkpoint_every, report_every, pace_ms;
    const char *output; /* a file for the result, or NULL */
} Options;

static const Options DEFAULTS = {
    .steps = 5000, .size = 800, .checkpoint_every = 100, .report_every = 500};

/* One rank's rows. Only the cells need a checkpoint: the rest is rebuilt at every step. */
typedef struct {
    long first_row, rows, columns;
    double *cells;
    double *above, *below; /* the neighbours' edge rows */
    double *old_row;       /* the row being updated, as it was */
} Strip;

/* ---- The command line ---- */

/* All ranks see the same arguments, so all of them come here, and one speaks. */
static _Noreturn void refuse(const Heal *heal, const char *format, ...) {
    if (heal->rank == 0) {
        va_list arguments;
        va_start(arguments, format);
        fputs("heat: ", stderr);
        vfprintf(stderr, format, arguments);
        fputs("\n" USAGE "\n", stderr);
        va_end(arguments);
    }
    MPI_Finalize();
    exit(EXIT_USAGE);
}

static Options parse_options(const Heal *heal, char **argv) {
    Options options = DEFAULTS;
    const struct {
        const char *name;
        long *value, min, max;
    } known[] =
        {
            {"--steps", &options.steps, 1, INT_MAX},
            {"--size", &options.size, 1, MAX_SIZE},
            {"--checkpoint-every", &options.checkpoint_every, 1, INT_MAX},
            {"--report-every", &options.report_every, 1, INT_MAX},
            {"--pace", &options.pace_ms, 0, 60000},
            {NULL, NULL, 0, 0},
        },
      *option;

    for (char **word = argv + 1; *word; word += 2) {
        option = known;
        while (option->name && strcmp(option->name, *word) != 0) option++;
        bool is_output = strcmp(*word, "--output") == 0;
        if (!option->name && !is_output) refuse(heal, "unknown option '%s'", *word);
        if (!word[1]) refuse(heal, "%s needs a value", *word);
        if (is_output) {
            options.output = word[1];
            continue;
        }
        char *end;
        long value = strtol(word[1], &end, 10);
        if (end == word[1] || *end || value < option->min || value > option->max) {
            refuse(heal, "%s needs a whole number from %ld to %ld, not '%s'", *word, option->min,
                   option->max, word[1]);
        }
        *option->value = value;
    }
    if (options.size < heal->size) {
        refuse(heal, "--size %ld is too small to give each of %d ranks a row", options.size,
               heal->size);
    }
    return options;
}

/* ---- The plate ---- */

/* The finaliser of SplitMix64: every bit of the input stirs every bit of the output. */
static uint64_t scramble(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9u;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebu;
    return x ^ (x >> 31);
}

/* Where a strip's cell lies in the whole plate, counting row by row. */
static uint64_t plate_index(const Strip *strip, long cell) {
    return strip->first_row * strip->columns + cell;
}

static Strip make_strip(long size, int rank, int ranks) {
    Strip strip = {.first_row = size * rank / ranks, .columns = size};
    strip.rows = size * (rank + 1) / ranks - strip.first_row;
    strip.cells = malloc((strip.rows + 3) * size * sizeof(double));
    if (!strip.cells) {
        fprintf(stderr, "heat: not enough memory for --size %ld\n", size);
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
    strip.above = strip.cells + strip.rows * size;
    strip.below = strip.above + size;
    strip.old_row = strip.below + size;
    for (long cell = 0; cell < strip.rows * size; cell++) {
        strip.cells[cell] = 250 + scramble(plate_index(&strip, cell)) % 100; /* kelvin */
    }
    return strip;
}

/* The heat that a cell gains from a neighbour in one step. Hot material conducts better. */
static double flow(double cell, double neighbour) {
    double both = cell + neighbour;
    double conductivity = 0.25 * sqrt(both / (both + 600)); /* below 1/4, as stability demands */
    return conductivity * (neighbour - cell);
}

/* Advances the strip in place. `above` follows the sweep, holding the previous row as it was. */
static void diffuse(Strip *strip) {
    long columns = strip->columns;
    double *above = strip->above, *old = strip->old_row;
    for (long y = 0; y < strip->rows; y++) {
        double *row = strip->cells + y * columns;
        const double *below = y + 1 < strip->rows ? row + columns : strip->below;
        memcpy(old, row, columns * sizeof *row);
        for (long x = 0; x < columns; x++) {
            double cell = old[x];
            double left = old[x > 0 ? x - 1 : columns - 1],
                   right = old[x + 1 < columns ? x + 1 : 0];
            row[x] +=
                flow(cell, above[x]) + flow(cell, below[x]) + flow(cell, left) + flow(cell, right);
        }
        memcpy(above, old, columns * sizeof *row);
    }
}

/* The torch runs along the diagonal, one cell a step, so the plate never settles. */
static void apply_torch(Strip *strip, long step) {
    long x = step % strip->columns, y = x - strip->first_row;
    if (y >= 0 && y < strip->rows) strip->cells[y * strip->columns + x] += 1000;
}

static int exchange_halos(const Heal *heal, Strip *strip) {
    int up = (heal->rank + heal->size - 1) % heal->size, down = (heal->rank + 1) % heal->size;
    int count = (int)strip->columns;
    const double *top = strip->cells, *bottom = top + (strip->rows - 1) * strip->columns;
    HEAL_TRY(MPI_Sendrecv(top, count, MPI_DOUBLE, up, 0, strip->below, count, MPI_DOUBLE, down, 0,
                          heal->comm, MPI_STATUS_IGNORE));
    return MPI_Sendrecv(bottom, count, MPI_DOUBLE, down, 1, strip->above, count, MPI_DOUBLE, up, 1,
                        heal->comm, MPI_STATUS_IGNORE);
}

/* Sums integers, which unlike doubles give the same total however the plate is split. */
static int checksum(const Heal *heal, const Strip *strip, uint64_t *total) {
    uint64_t sum = 0, bits;
    for (long cell = 0; cell < strip->rows * strip->columns; cell++) {
        memcpy(&bits, &strip->cells[cell], sizeof bits);
        sum += scramble(bits ^ scramble(plate_index(strip, cell)));
    }
    return MPI_Reduce(&sum, total, 1, MPI_UINT64_T, MPI_SUM, 0, heal->comm);
}

/* ---- The run ---- */

static void report_repair(const Heal *heal) {
    const char *separator = "heat: replaced ranks ";
    for (int rank = 0; rank < heal->size; rank++) {
        if (!heal_replaced(heal, rank)) continue;
        printf("%s%d", separator, rank);
        separator = ",";
    }
    printf(" and resumed from step %ld\n", heal->step);
}

static void report_computing(const Heal *heal, long step) {
    const char *host = heal->members[heal->rank].host;
    printf("heat: rank %d computing on %s, pid %ld, step %ld, repairs %d\n", heal->rank, host,
           (long)getpid(), step, heal->repairs);
}

static void report_result(const Options *options, uint64_t total) {
    char result[80];
    snprintf(result, sizeof result, "heat: checksum %016" PRIx64 " after %ld steps\n", total,
             options->steps);
    fputs(result, stdout);
    if (!options->output) return;
    FILE *file = fopen(options->output, "w");
    if (!file || fputs(result, file) == EOF || fclose(file) != 0) {
        fprintf(stderr, "heat: cannot write %s: %s\n", options->output, strerror(errno));
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
}

static void pause_for(long ms) {
    struct timespec left = {.tv_sec = ms / 1000, .tv_nsec = ms % 1000 * 1000000};
    while (nanosleep(&left, &left) != 0 && errno == EINTR) continue;
}

/* Runs from the last checkpoint to the end, or to the first MPI error. */
static int solve(Heal *heal, Strip *strip, const Options *options) {
    bool speaks = heal->rank == 0;
    if (speaks && heal->repairs > 0) report_repair(heal);

    long first = heal->step + 1;
    for (long step = first; step <= options->steps; step++) {
        HEAL_TRY(exchange_halos(heal, strip));
        diffuse(strip);
        apply_torch(strip, step);

        if (step == first) report_computing(heal, step);
        if (speaks && step % options->report_every == 0) {
            printf("heat: step %ld of %ld\n", step, options->steps);
        }
        if (step % options->checkpoint_every == 0 && step < options->steps) {
            HEAL_TRY(heal_checkpoint(heal, step));
        }
        if (options->pace_ms > 0) pause_for(options->pace_ms);
    }

    /* Printing is part of the work: if rank 0 is lost before it, the replacement prints. */
    uint64_t total = 0;
    HEAL_TRY(heal_agree(heal, checksum(heal, strip, &total)));
    if (speaks) report_result(options, total);
    return MPI_SUCCESS;
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    MPI_Init(&argc, &argv);
    Heal heal;
    heal_init(&heal, argv);

    Options options = parse_options(&heal, argv);
    Strip strip = make_strip(options.size, heal.rank, heal.size);
    heal_protect(&heal, strip.cells, strip.rows * strip.columns * sizeof *strip.cells);
    while (heal_recover(&heal, solve(&heal, &strip, &options))) continue;

    free(strip.cells);
    heal_free(&heal);
    MPI_Finalize();
    return 0;
}
