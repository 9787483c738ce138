/*
 * A game's newest ticks, kept so that an input that comes late can act at its own tick after all.
 * In each tick:
 *
 *     rewind_change_seat(past, state, change);    for each join, leave and drop
 *     rewind_forgive(past, seat, message);        for each late input
 *     rewind_correct(past, state);                steps again from the oldest of those
 *     rewind_step(past, state, how);
 *     rewind_keep(past, state);
 *
 * Any other change to the state is noticed, and makes all the ticks before it final.
 */
#pragma once

#include "proto/finals.h"
#include "proto/input_message.h"
#include "server/table/definitions.h"
#include "server/table/mail.h"
#include "server/table/packing.h"

enum {
    /* A record depends on its own state and on those of the three ticks before. */
    REWIND_TICKS = MAX_OPEN_TICKS + 1 + HISTORY_IMAGES,
    MAX_SEAT_CHANGES = 8,         /* in one tick; more make the ticks before it final */
    MAX_LATE_INPUTS = 256,        /* in one tick; more are not forgiven */
    FORGIVENESS_SAVED_SECONDS = 6 /* worth of a budget can be spent at once */
};

typedef enum SeatChangeKind {
    SEAT_JOINED,
    SEAT_LEFT,
    SEAT_DROPPED,
    SEAT_RETURNED,
} SeatChangeKind;

typedef struct SeatChange {
    uint8_t kind; /* a SeatChangeKind */
    uint8_t seat;
    int8_t team;
} SeatChange;

/* How a tick is stepped, beside its people's inputs, which its state holds. */
typedef struct Stepping {
    uint32_t bots; /* a bit for each seat */
    uint8_t skill;
    bool held;
} Stepping;

typedef struct KeptTick {
    Buffer state;        /* packed */
    uint32_t world_tick; /* of that state */
    bool over;           /* by its outcome */
    Stepping how;
    bool refitted;
    bool corrected; /* since it was sent */
    uint8_t change_count;
    SeatChange changes[MAX_SEAT_CHANGES]; /* before its step */
} KeptTick;

typedef struct LateInput {
    int seat;
    InputMessage message;
} LateInput;

/* What one seat has spent of its Forgiveness. */
typedef struct LateInputBudget {
    int64_t acted_tick;   /* of its newest input or change of seat, behind which none may go */
    int64_t charged_tick; /* when it was last late */
    double debt;          /* in ticks, as of then */
    bool solvent;         /* it was forgiven then */
} LateInputBudget;

/* With only `world`, `rules` and `mail` set, it steps and keeps nothing. */
typedef struct Rewind {
    const World *world;
    Rules *rules; /* whose state is the `state` of the functions below */
    Mail *mail;   /* a panel's, or NULL */
    Forgiveness forgiveness;
    int64_t tick;         /* the newest that is kept */
    int64_t settled_tick; /* it and all before it are final, however new */
    bool stamped;         /* someone has named a tick; if not, no result waits for late inputs */
    Buffer late;          /* LateInputs, in order of arrival */
    Buffer patches;       /* notes for the next delta; whoever sends them empties this */
    KeptTick coming;
    Packing packing;
    LateInputBudget budgets[MAX_SEATS];
    KeptTick ticks[REWIND_TICKS];
} Rewind;

/* Begins at a state that is sent as a stream's first. */
void rewind_start(Rewind *past, Forgiveness forgiveness, const void *state, int64_t tick);
void rewind_destroy(Rewind *past);

void rewind_change_seat(Rewind *past, void *state, SeatChange change);
/* The seat's input has changed for the coming tick. */
void rewind_note_input(Rewind *past, int seat);
/* False if the input is not late, or too late, or out of order, or beyond the player's budget. */
bool rewind_forgive(Rewind *past, int seat, InputMessage message);
/* Brings `state` to what it would be had the forgiven inputs come in time. */
void rewind_correct(Rewind *past, void *state);
/* People's inputs are in the state already. */
void rewind_step(Rewind *past, void *state, Stepping how);
/* Has the world suit itself to its crowd, after the step. */
void rewind_refit(Rewind *past);
void rewind_keep(Rewind *past, const void *state, int64_t tick);
/* Makes every tick so far final. */
void rewind_settle(Rewind *past, void *state);

/* Asks for the memory that the next tick will touch, here and in these states of the game. */
void rewind_prefetch(const Rewind *past, const void *const *states, size_t count);

static inline bool rewind_is_kept(const Rewind *past)
{
    return past->forgiveness.ticks > 0;
}

int64_t rewind_final_tick(const Rewind *past);
/* Whether the world has not stepped since the final tick, or no late input is to be expected. */
bool rewind_is_at_rest(const Rewind *past);

/* The rest is only for a past that is kept, and for its last MAX_OPEN_TICKS + 1 ticks. */

void rewind_read_state(const Rewind *past, int64_t tick, void *state);
/* Whether the outcome was over at that tick. */
bool rewind_was_over(const Rewind *past, int64_t tick);
/* Whether the delta that was sent for that tick is still right, after any corrections. */
bool rewind_delta_is_unchanged(const Rewind *past, int64_t tick);
/* A record of the final states, within `buffer`, which has MAX_RECORD_SIZE bytes. */
Bytes rewind_write_record(const Rewind *past, int64_t tick, bool keyframe, uint8_t *buffer);
