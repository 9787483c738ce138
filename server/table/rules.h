/*
 * One table's state, and the only way from the server into its world's functions. Each call is
 * guarded. One that crashes, loops, or leaves the state out of its bounds is undone and reported,
 * and the rules are then halted: no call reaches the world again. Seats can still be taken and
 * given up, so the code above needs no case for a fault until it ends the game.
 */
#pragma once

#include "server/table/guard.h"

typedef struct Rules {
    const World *world;
    GuardedWorld *guarded; /* NULL for no guard */
    const void *room;
    Bytes content;
    WorldBase *state;
    WorldBase *good; /* as the last call left it. Once halted, what clients are shown */
    bool halted;
    bool refused;      /* it was halted because `check` refuses the state that it was given */
    bool awaits_refit; /* so the state need not pass `check` yet */
    Spans spans;
} Rules;

/* `guard` may be NULL. Empty content is the world's default. */
void rules_start(Rules *rules, const World *world, Guard *guard, const void *room, Bytes content);
void rules_destroy(Rules *rules);

void rules_deal(Rules *rules, uint32_t seed, const Setup *setup);
/* Goes on from a stored state, for which state_fault finds nothing. */
void rules_restore(Rules *rules, const void *state);
/* The caller has put an earlier state of this game in place. */
void rules_note_rewind(Rules *rules);

/* For the calls that change the state. It fills in the world, the state and the content. Between
 * calls, the server itself may change only the WorldBase. */
void rules_change(Rules *rules, WorldCall *call);
/* For the calls that change nothing, or only a copy: `call->state` is any good state of this game.
 * False if there is no answer. */
bool rules_ask(Rules *rules, WorldCall *call);
/* The present state, or a refitted copy in `space` if only that would pass `check`. */
const void *rules_checkable_state(Rules *rules, AnyState *space);
/* A halted game is never over. */
Outcome rules_outcome(Rules *rules, const void *state);
/* 0 once halted. */
uint8_t rules_tally(Rules *rules, uint32_t tally, int seat);

static inline const WorldBase *rules_shown_state(const Rules *rules)
{
    return rules->halted ? rules->good : rules->state;
}

void rules_prefetch(const Rules *rules);
