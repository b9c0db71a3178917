/*
 * heal.h: lets an MPI program outlive the loss of a host. Copy this file into your own program.
 * It needs only MPI and its fault tolerance extension, ULFM.
 *
 *     Heal heal;
 *     heal_init(&heal, argv);
 *     ... set up this rank's state, without communicating ...
 *     heal_protect(&heal, state, bytes);
 *     while (heal_recover(&heal, work(&heal, state))) continue;
 *     heal_free(&heal);
 *
 * work() continues from heal.step, communicates on heal.comm, calls heal_checkpoint now and then,
 * and returns the first MPI error that it meets, or MPI_SUCCESS when it is done.
 *
 * Each rank keeps its last checkpoint in memory, and a buddy on another host keeps a copy. After a
 * loss the survivors spawn newcomers, which run main() from the top and take over the lost ranks'
 * numbers and states. Then every rank resumes from the checkpoint.
 *
 * SPDX-License-Identifier: Apache-2.0
 */
#ifndef HEAL_H
#define HEAL_H

#include <mpi.h>
#include <mpi-ext.h>

#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What the ranks tell each other at the start and in every repair. */
typedef struct {
    char host[MPI_MAX_PROCESSOR_NAME];
    long step; /* of its last checkpoint, or -1 if it has none */
    int bytes, repairs;
    bool newcomer;
} HealMember;

/* One rank's part of a checkpoint, as every rank records it. */
typedef struct {
    int buddy; /* the rank that keeps the copy */
    int bytes;
    void *data; /* NULL, except on the owner and the buddy */
} HealRecord;

/* A list of communicators that are out of use, but must not be freed yet. */
typedef struct HealRetired {
    MPI_Comm comm;
    struct HealRetired *next;
} HealRetired;

typedef struct {
    MPI_Comm comm;  /* use it in place of MPI_COMM_WORLD; every repair replaces it */
    int rank, size; /* these never change */
    long step;      /* of the last checkpoint; 0 at the start */
    int repairs;    /* how many the job has been through */

    /* The rest is private. */
    char **argv;
    void *state;
    int bytes;
    bool newcomer;       /* spawned, and not yet part of a checkpoint */
    bool broken;         /* all ranks have agreed that comm needs repair */
    HealMember *members; /* by rank */
    HealRecord *saved;   /* by rank; NULL until the first checkpoint */
    HealRetired *retired;
} Heal;

/* Returns from the calling function if an MPI call failed. */
#define HEAL_TRY(call)                                                                             \
    do {                                                                                           \
        int heal_error_ = (call);                                                                  \
        if (heal_error_ != MPI_SUCCESS) return heal_error_;                                        \
    } while (0)

/* Call right after MPI_Init. Newcomers are started with the same argv, so leave it unchanged. */
static inline void heal_init(Heal *heal, char **argv);

/* Names the memory that checkpoints save, and takes the first. On a newcomer it fills it in. */
static inline void heal_protect(Heal *heal, void *state, size_t bytes);

/* Saves the state as it is after `step` steps. All ranks call it, with no message in flight. */
static inline int heal_checkpoint(Heal *heal, long step);

/* Succeeds only if `error` is MPI_SUCCESS on all ranks. Call it before you publish a result. */
static inline int heal_agree(Heal *heal, int error);

/* False if the work ended well everywhere. Otherwise repairs the job and restores the state. */
static inline bool heal_recover(Heal *heal, int error);

/* Whether the latest repair replaced this rank. */
static inline bool heal_replaced(const Heal *heal, int rank);

/* Call before MPI_Finalize. */
static inline void heal_free(Heal *heal);

/* ---- Helpers ---- */

enum { HEAL_TAG_SAVE = 32766, HEAL_TAG_RESTORE = 32767 }; /* reserved on heal.comm */
enum { HEAL_MAX_SPAWNS = 10 };                            /* tries at one repair */

static inline _Noreturn void heal_abort(const char *format, ...) {
    char reason[2 * MPI_MAX_ERROR_STRING];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    fprintf(stderr, "heal: %s\n", reason);
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    exit(EXIT_FAILURE);
}

static inline void *heal_allocate(size_t bytes) {
    void *memory = calloc(bytes ? bytes : 1, 1);
    if (!memory) heal_abort("cannot allocate %zu bytes", bytes);
    return memory;
}

/* Did it work everywhere? All survivors get the same answer. Revoking frees those that wait. */
static inline bool heal_unanimous(MPI_Comm comm, int error) {
    int good = error == MPI_SUCCESS;
    if (!good) MPIX_Comm_revoke(comm);
    return MPIX_Comm_agree(comm, &good) == MPI_SUCCESS && good;
}

static inline int heal_agree(Heal *heal, int error) {
    /* Ranks meet a failure in different places, but each must join exactly one agreement on it. */
    if (!heal->broken) heal->broken = !heal_unanimous(heal->comm, error);
    if (!heal->broken) return MPI_SUCCESS;
    return error != MPI_SUCCESS ? error : MPIX_ERR_REVOKED;
}

/* ---- Checkpoints ---- */

/* The launcher's name for a host tells apart even those that share a machine and its name. */
static inline void heal_host_name(char name[MPI_MAX_PROCESSOR_NAME]) {
    int length = MPI_MAX_PROCESSOR_NAME, known;
    MPI_Info_get_string(MPI_INFO_ENV, "host", &length, name, &known);
    if (!known) MPI_Get_processor_name(name, &length);
}

static inline bool heal_same_host(const Heal *heal, int a, int b) {
    return strcmp(heal->members[a].host, heal->members[b].host) == 0;
}

/*
 * Deals the copies of a host's ranks out to the next ranks round the ring that are on other hosts.
 * With a single host the search goes once round, and ends on the next rank.
 */
static inline HealRecord *heal_choose_buddies(const Heal *heal) {
    HealRecord *records = heal_allocate(heal->size * sizeof *records);
    for (int rank = 0; rank < heal->size; rank++) {
        int buddy =
            rank > 0 && heal_same_host(heal, rank, rank - 1) ? records[rank - 1].buddy : rank;
        for (int tried = 0; tried <= heal->size; tried++) {
            buddy = (buddy + 1) % heal->size;
            if (!heal_same_host(heal, rank, buddy)) break;
        }
        records[rank] = (HealRecord){.buddy = buddy, .bytes = heal->members[rank].bytes};
    }
    return records;
}

static inline void heal_free_records(const Heal *heal, HealRecord *records) {
    for (int rank = 0; records && rank < heal->size; rank++) free(records[rank].data);
    free(records);
}

/* Copies this rank's state, sends it to its buddy, and receives those whose buddy it is. */
static inline int heal_trade_copies(const Heal *heal, HealRecord *records) {
    HealRecord *own = &records[heal->rank];
    own->data = memcpy(heal_allocate(heal->bytes), heal->state, heal->bytes);
    if (heal->size == 1) return MPI_SUCCESS;

    MPI_Request sending;
    HEAL_TRY(MPI_Isend(own->data, heal->bytes, MPI_BYTE, own->buddy, HEAL_TAG_SAVE, heal->comm,
                       &sending));
    int error = MPI_SUCCESS;
    for (int owner = 0; owner < heal->size && error == MPI_SUCCESS; owner++) {
        HealRecord *copy = &records[owner];
        if (copy->buddy != heal->rank) continue;
        copy->data = heal_allocate(copy->bytes);
        error = MPI_Recv(copy->data, copy->bytes, MPI_BYTE, owner, HEAL_TAG_SAVE, heal->comm,
                         MPI_STATUS_IGNORE);
    }
    if (error != MPI_SUCCESS) MPIX_Comm_revoke(heal->comm); /* or the send might never end */
    int send_error = MPI_Wait(&sending, MPI_STATUS_IGNORE);
    return error != MPI_SUCCESS ? error : send_error;
}

static inline int heal_checkpoint(Heal *heal, long step) {
    HealRecord *fresh = heal_choose_buddies(heal);
    /* The old checkpoint stands until all ranks know that the new one is complete. */
    int error = heal_agree(heal, heal_trade_copies(heal, fresh));
    heal_free_records(heal, error == MPI_SUCCESS ? heal->saved : fresh);
    if (error == MPI_SUCCESS) {
        heal->saved = fresh;
        heal->step = step;
    }
    return error;
}

/* Puts a survivor back at its checkpoint, and hands the newcomers the copies that it keeps. */
static inline int heal_roll_back(const Heal *heal) {
    for (int rank = 0; rank < heal->size; rank++) {
        const HealRecord *copy = &heal->saved[rank];
        if (!heal_replaced(heal, rank) || copy->buddy != heal->rank) continue;
        if (heal->members[rank].bytes != copy->bytes) {
            heal_abort("the state of rank %d has a different size in its replacement", rank);
        }
        HEAL_TRY(MPI_Send(copy->data, copy->bytes, MPI_BYTE, rank, HEAL_TAG_RESTORE, heal->comm));
    }
    memcpy(heal->state, heal->saved[heal->rank].data, heal->bytes);
    return MPI_SUCCESS;
}

/* Restores every rank, then takes the checkpoint anew, since copies are lost and ranks moved. */
static inline int heal_restore(Heal *heal) {
    HealMember self = {.step = heal->saved ? heal->step : -1,
                       .bytes = heal->bytes,
                       .repairs = heal->repairs,
                       .newcomer = heal->newcomer};
    heal_host_name(self.host);
    HEAL_TRY(MPI_Allgather(&self, sizeof self, MPI_BYTE, heal->members, sizeof self, MPI_BYTE,
                           heal->comm));

    const HealMember *survivor = heal->members;
    while (survivor->newcomer) survivor++;
    heal->repairs = survivor->repairs;
    /* Before the first checkpoint, all states are still as the program set them up. */
    if (survivor->step < 0) return heal_checkpoint(heal, 0);

    HEAL_TRY(heal->newcomer ? MPI_Recv(heal->state, heal->bytes, MPI_BYTE, MPI_ANY_SOURCE,
                                       HEAL_TAG_RESTORE, heal->comm, MPI_STATUS_IGNORE)
                            : heal_roll_back(heal));
    return heal_checkpoint(heal, survivor->step);
}

/*
 * ---- Repair ----
 *
 * Two defects of Open MPI 5 shape this part.
 * - It may give a freed communicator's identifier to a new one, and answer an agreement on the new
 *   from the history of the old. So those that carry agreements are kept until heal_free.
 * - A death while it builds a communicator can hang the others. So the survivors make sure that
 *   everyone is alive just before the merge. That narrows the window, but cannot close it.
 */

static inline void heal_retire(Heal *heal, MPI_Comm comm) {
    if (comm == MPI_COMM_WORLD) return;
    HealRetired *entry = heal_allocate(sizeof *entry);
    *entry = (HealRetired){comm, heal->retired};
    heal->retired = entry;
}

/* The communicators that one spawn builds; MPI_COMM_NULL until each exists. */
typedef struct {
    MPI_Comm bridge, merged, ordered;
} HealUnion;

/* Merges survivors and newcomers, and puts every rank in its old place. */
static inline int heal_unite(const Heal *heal, HealUnion *comms) {
    MPI_Comm made; /* undefined after an error, hence not built in place */
    HEAL_TRY(MPI_Intercomm_merge(comms->bridge, heal->newcomer, &made));
    comms->merged = made;
    HEAL_TRY(MPI_Comm_split(comms->merged, 0, heal->rank, &made));
    comms->ordered = made;
    return MPI_Barrier(comms->ordered);
}

static inline void heal_revoke_union(const HealUnion *comms) {
    if (comms->bridge != MPI_COMM_NULL) MPIX_Comm_revoke(comms->bridge);
    if (comms->merged != MPI_COMM_NULL) MPIX_Comm_revoke(comms->merged);
    if (comms->ordered != MPI_COMM_NULL) MPIX_Comm_revoke(comms->ordered);
}

static inline void heal_free_union(HealUnion *comms) {
    if (comms->bridge != MPI_COMM_NULL) MPI_Comm_free(&comms->bridge);
    if (comms->merged != MPI_COMM_NULL) MPI_Comm_free(&comms->merged);
    if (comms->ordered != MPI_COMM_NULL) MPI_Comm_free(&comms->ordered);
}

/* Lists the ranks that did not survive, and ends the job if a state is beyond recovery. */
static inline int heal_find_lost(const Heal *heal, MPI_Comm survivors, int *lost) {
    MPI_Group before, after;
    MPI_Comm_group(heal->comm, &before);
    MPI_Comm_group(survivors, &after);
    int count = 0;
    for (int rank = 0; rank < heal->size; rank++) {
        int pair[2] = {rank, heal->saved ? heal->saved[rank].buddy : rank}, now[2];
        MPI_Group_translate_ranks(before, 2, pair, after, now);
        if (now[0] != MPI_UNDEFINED) continue;
        if (heal->saved && now[1] == MPI_UNDEFINED) {
            heal_abort("the state of rank %d is lost, and so is its copy on rank %d", rank,
                       pair[1]);
        }
        lost[count++] = rank;
    }
    MPI_Group_free(&before);
    MPI_Group_free(&after);
    return count;
}

/* Starts one newcomer per lost rank, and tells each which rank it is. */
static inline int heal_spawn(const Heal *heal, MPI_Comm survivors, const int *lost, int count,
                             MPI_Comm *bridge) {
    MPI_Comm made;
    int error_class, place, pending;
    int error = MPI_Comm_spawn(heal->argv[0], heal->argv + 1, count, MPI_INFO_NULL, 0, survivors,
                               &made, MPI_ERRCODES_IGNORE);
    MPI_Error_class(error, &error_class);
    /* A refusal is final. Open MPI 5 reports it as MPI_ERR_UNKNOWN. */
    if (error_class == MPI_ERR_SPAWN || error_class == MPI_ERR_UNKNOWN) {
        heal_abort("cannot spawn %d x %s: no room, or no such program", count, heal->argv[0]);
    }
    HEAL_TRY(error);
    *bridge = made;
    MPI_Comm_set_errhandler(made, MPI_ERRORS_RETURN);
    MPI_Comm_rank(survivors, &place);
    for (int i = 0; i < count; i++) {
        HEAL_TRY(MPI_Iprobe(i, 0, made, &pending, MPI_STATUS_IGNORE)); /* fails if it is dead */
        if (place == 0) HEAL_TRY(MPI_Send(&lost[i], 1, MPI_INT, i, 0, made));
    }
    return MPI_SUCCESS;
}

/* The survivors' side of one try at a whole communicator. All of them get the same outcome. */
static inline bool heal_admit(Heal *heal, MPI_Comm survivors, const int *lost, int count) {
    /* Lets everyone leave the shrink: revoking a communicator crashes a rank still building it. */
    if (!heal_unanimous(survivors, MPI_SUCCESS)) return false;

    HealUnion comms = {MPI_COMM_NULL, MPI_COMM_NULL, MPI_COMM_NULL};
    bool good = heal_unanimous(survivors, heal_spawn(heal, survivors, lost, count, &comms.bridge));
    if (good) {
        int error = heal_unite(heal, &comms);
        if (error != MPI_SUCCESS) heal_revoke_union(&comms);
        good = heal_unanimous(survivors, error);
    }
    if (good) {
        int place;
        MPI_Comm_rank(survivors, &place);
        /* The welcome. If it fails, the newcomer is dead, which the next collective reports. */
        for (int i = 0; place == 0 && i < count; i++)
            MPI_Send(NULL, 0, MPI_INT, i, 0, comms.bridge);
        heal_retire(heal, heal->comm);
        heal->comm = comms.ordered;
        heal->broken = false;
        comms.ordered = MPI_COMM_NULL;
    } else {
        heal_revoke_union(&comms);
    }
    heal_free_union(&comms);
    return good;
}

/* The newcomer's side. It succeeds only if the survivors have agreed to take it in. */
static inline int heal_join(Heal *heal, MPI_Comm parent) {
    HealUnion comms = {parent, MPI_COMM_NULL, MPI_COMM_NULL};
    MPI_Comm_set_errhandler(parent, MPI_ERRORS_RETURN);
    HEAL_TRY(MPI_Recv(&heal->rank, 1, MPI_INT, 0, 0, parent, MPI_STATUS_IGNORE));
    HEAL_TRY(heal_unite(heal, &comms));
    HEAL_TRY(MPI_Recv(NULL, 0, MPI_INT, 0, 0, parent, MPI_STATUS_IGNORE));
    heal->comm = comms.ordered;
    comms.ordered = MPI_COMM_NULL;
    heal_free_union(&comms);
    return MPI_SUCCESS;
}

/* A newcomer whose repair fails dies by a signal: one more loss. An exit code would be an error. */
static inline void heal_leave_on(int error) {
    if (error != MPI_SUCCESS) raise(SIGKILL);
}

/* Gives such newcomers a moment to free their slots. Probing keeps MPI's messages moving. */
static inline void heal_let_newcomers_leave(void) {
    int pending;
    for (double until = MPI_Wtime() + 0.1; MPI_Wtime() < until;) {
        MPI_Iprobe(0, 0, MPI_COMM_SELF, &pending, MPI_STATUS_IGNORE);
    }
}

/* Replaces the lost ranks and restores the state. `cause` is the error that this rank met. */
static inline void heal_repair(Heal *heal, int cause) {
    int *lost = heal_allocate(heal->size * sizeof *lost);
    for (int tries = 0; heal->broken; tries++) {
        if (tries == HEAL_MAX_SPAWNS) heal_abort("giving up after %d tries at a repair", tries);
        if (tries > 0) heal_let_newcomers_leave();
        MPI_Comm survivors;
        MPIX_Comm_revoke(heal->comm);
        if (MPIX_Comm_shrink(heal->comm, &survivors) != MPI_SUCCESS) heal_abort("cannot shrink");
        int count = heal_find_lost(heal, survivors, lost);
        if (count == 0) {
            char text[MPI_MAX_ERROR_STRING];
            int length;
            MPI_Error_string(cause, text, &length);
            heal_abort("no rank was lost, but rank %d failed with %s", heal->rank, text);
        }
        if (heal_admit(heal, survivors, lost, count)) {
            cause = heal_restore(heal);
            if (cause != MPI_SUCCESS) heal_agree(heal, cause);
        }
        heal_retire(heal, survivors);
    }
    heal->repairs++;
    free(lost);
}

/* ---- The program's life ---- */

static inline void heal_init(Heal *heal, char **argv) {
    MPI_Comm parent;
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    MPI_Comm_get_parent(&parent);
    *heal = (Heal){.comm = MPI_COMM_WORLD, .argv = argv, .newcomer = parent != MPI_COMM_NULL};
    if (heal->newcomer) heal_leave_on(heal_join(heal, parent));
    MPI_Comm_rank(heal->comm, &heal->rank);
    MPI_Comm_size(heal->comm, &heal->size);
    heal->members = heal_allocate(heal->size * sizeof *heal->members);
}

static inline void heal_protect(Heal *heal, void *state, size_t bytes) {
    if (bytes > INT_MAX) heal_abort("a state of %zu bytes is over the limit of 2 GiB", bytes);
    heal->state = state;
    heal->bytes = (int)bytes;
    int error = heal_restore(heal);
    if (heal->newcomer) {
        heal_leave_on(error);
        heal->newcomer = false;
        heal->repairs++;
    } else if (error != MPI_SUCCESS) {
        heal_recover(heal, error);
    }
}

static inline bool heal_recover(Heal *heal, int error) {
    error = heal_agree(heal, error);
    if (error != MPI_SUCCESS) heal_repair(heal, error);
    return error != MPI_SUCCESS;
}

static inline bool heal_replaced(const Heal *heal, int rank) {
    return heal->members[rank].newcomer;
}

static inline void heal_free(Heal *heal) {
    heal_free_records(heal, heal->saved);
    free(heal->members);
    /* MPI_Finalize would write to the dead members of any that were left, and can crash on it. */
    heal_retire(heal, heal->comm);
    while (heal->retired) {
        HealRetired *entry = heal->retired;
        heal->retired = entry->next;
        MPI_Comm_free(&entry->comm);
        free(entry);
    }
}

#endif
