/* One call into a world's rules, as plain data. A table makes it under guard, a fault's scenario
 * holds it, and `carom sim` makes it again with no guard. */
#pragma once

#include "common/setup.h"
#include "common/text.h"

typedef enum CallKind {
    CALL_START,
    CALL_STEP, /* with the bots before it, and a panel's parcels around it */
    CALL_JOIN,
    CALL_LEAVE,
    CALL_REFIT,
    CALL_RESUME,
    CALL_DIVIDE,
    /* These change nothing. */
    CALL_OUTCOME,
    CALL_CHECK,
    CALL_TALLY,
    CALL_PLACES,
    CALL_BAND,
    /* These take no state. */
    CALL_COUNT,
    CALL_DEFAULT_CONTENT,
    /* These are only parts of a CALL_STEP. */
    CALL_BOT,
    CALL_RECEIVE,
    CALL_SEND,
    CALL_KINDS,
} CallKind;

/* Indexed by CallKind; ends in NULL. */
extern const char *const CALL_NAMES[];

/* What a panel's step takes and gives. */
typedef struct CallMail {
    const Parcel *received;
    uint32_t received_count, refused_count;
    Parcel *refused; /* has room for all that are received */
    ParcelList sent;
} CallMail;

typedef struct WorldCall {
    uint8_t kind;             /* a CallKind */
    volatile uint8_t running; /* the function that it has got to */
    uint8_t skill;
    uint8_t player;  /* of join, leave and tally */
    int32_t team;    /* of join */
    uint32_t bots;   /* of step: a bit for each seat */
    uint32_t seed;   /* of start */
    uint32_t crowd;  /* of divide and count */
    uint32_t number; /* the table of divide, or which tally */
    uint32_t answer; /* of tally, places, band and count; of check, 1 if it refuses */
    const World *world;
    void *state;
    Bytes content; /* also the answer of default_content */
    union {
        const Setup *setup; /* of start */
        CallMail *mail;     /* of step; NULL unless it is a panel's */
        Outcome *outcome;
        Text *refusal; /* of check */
    };
} WorldCall;

/* Takes a WorldCall. It allocates nothing, so it may be abandoned. */
void world_call_run(void *argument);

/* These return true, and add the cause to `fault`, if something is out of its bounds. They call
 * none of the world's functions. */

/* Of the call's answer, and of the seats and teams, which only the server may change. `before` is
 * the state as the call found it. */
bool world_call_fault(const WorldCall *call, const WorldBase *before, Text *fault);
/* Of a state's fields, such as "balls[2].x is 700, outside 0 to 640". */
bool state_fault(const World *world, const void *state, Text *fault);

static inline bool outcome_is_sound(const Outcome *outcome)
{
    return (uint32_t)outcome->kind <= OUTCOME_TEAMS && outcome->winning_team >= NO_TEAM &&
           outcome->winning_team < MAX_TEAMS;
}
