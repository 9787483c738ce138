/* What a party knows beyond its guests and its tables. For this folder alone. */
#pragma once

#include "server/room/party/options.h"
#include "server/room/party/run.h"
#include "server/room/state.h"

enum {
    MAX_EARLIER_RUNS = 32, /* past these, the host's list drops the oldest */
    /* A guest who has been away for less, as with a locked phone, is still counted on. */
    BRIEF_ABSENCE_MS = 2 * 60 * 1000,
    /* A restored party waits so long for the guests that it had, and less if they are all back. */
    SETTLING_TICKS = 8 * TICKS_PER_SECOND,
};

typedef enum PartyPhase {
    PARTY_WAITING,
    PARTY_INTRO,
    PARTY_PLAY,
    PARTY_RESULTS,
    PARTY_FINISHED,
} PartyPhase;

/* A run that is over, whose results only the store has. */
typedef struct EarlierRun {
    uint32_t number, guests;
    char title[TITLE_SIZE];
} EarlierRun;

typedef struct Party {
    PartyPhase phase;
    bool paused;
    uint32_t ticks_left;     /* of an intro or a result */
    uint32_t settling_ticks; /* for which a restored party still waits for its guests */
    uint32_t round;          /* an index into the run's order */
    uint32_t queue_length;   /* of the guests who wait for a place */

    uint32_t ballot;            /* changes whenever what is voted on does */
    uint32_t votes[MAX_ROUNDS]; /* by round */

    uint32_t seed;
    bool code_hidden;
    PartyOptions options;
    RunInfo info;
    Run run;
    Buffer earlier; /* EarlierRuns, oldest first */
} Party;

static inline Party *party_of(const Room *room)
{
    return room->policy_state;
}

/* By the order in which this run plays them. */
static inline const Round *party_round_at(const Party *party, uint32_t index)
{
    return &party->options.plan.rounds[party->run.order[index]];
}

static inline const Round *party_round(const Party *party)
{
    return party_round_at(party, party->round);
}

/* From its start to its end. */
static inline bool party_is_under_way(const Party *party)
{
    return party->phase != PARTY_WAITING && party->phase != PARTY_FINISHED;
}

/* Whether a guest is here, or can be counted on to be back soon. */
static inline bool guest_is_at_hand(const Room *room, const Guest *guest)
{
    return guest->connection != NULL || (!guest->left && !guest->removed &&
                                         room->now_ms - guest->away_since_ms < BRIEF_ABSENCE_MS);
}

static inline bool party_is_playing(const Party *party)
{
    return party->phase == PARTY_INTRO || party->phase == PARTY_PLAY;
}

/* At hand, and not just waiting for a place. */
static inline bool guest_takes_part(const Room *room, const Guest *guest)
{
    return guest->queue_place == 0 && guest_is_at_hand(room, guest);
}
