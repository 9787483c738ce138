/* All that a party is, as one flat struct. party.h says how to drive it. */
#pragma once

#include "server/party/guests.h"
#include "server/party/options.h"
#include "server/party/result.h"

enum {
    MAX_BANS = 256,       /* past these, the oldest is forgotten */
    MAX_PAST_HEATS = 256, /* likewise */
    PARTY_ID_SIZE = 32 + 1,
};

typedef enum PartyPhase {
    PARTY_WAITING,
    PARTY_INTRO,
    PARTY_PLAY,
    PARTY_RESULTS,
    PARTY_FINISHED,
} PartyPhase;

/* What ends with the heat that is being played. */
typedef enum Closing {
    CLOSING_NOTHING,
    CLOSING_HEAT,
    CLOSING_ROUND,
    CLOSING_PARTY,
} Closing;

typedef struct Ban {
    Digest token, browser;
} Ban;

typedef struct Door {
    char salt[TOKEN_SIZE];
    Digest password, host_token;
    bool locked;
    uint32_t ban_count;
    Ban bans[MAX_BANS];
} Door;

typedef struct PastHeat {
    const World *world;
    uint32_t round, heat;
    char replay[REPLAY_ID_SIZE];
} PastHeat;

typedef struct Party {
    const World *const *worlds; /* that rounds may name */
    PartyOptions options;
    Door door;
    GuestList guests;
    uint32_t seed;
    uint32_t run; /* how often it has been started */
    bool code_hidden;
    bool results_temporary; /* they end with the server; this is not saved */

    PartyPhase phase;
    uint32_t round;       /* an index into the plan */
    uint32_t heat, heats; /* from 1 */
    bool paused;
    uint32_t ticks_left;     /* of this phase */
    uint32_t ticks_played;   /* of this heat */
    uint32_t settling_ticks; /* for which a restored party still waits for its guests */
    Closing closing;         /* unless it is nothing, the party waits for the heat's result */

    GameResult result; /* the newest, if it has a world */
    uint32_t past_count;
    PastHeat past[MAX_PAST_HEATS];
    char deleted_id[PARTY_ID_SIZE]; /* of the results deleted last, for storage; not saved */

    /* Each changes whenever the thing that it names does. */
    uint32_t deal;              /* the game */
    uint32_t ballot;            /* what is voted on */
    uint32_t revision;          /* anything that the `party` message shows */
    uint32_t standings_version; /* anything that the stored results show */

    uint32_t votes[MAX_ROUNDS]; /* by round; whoever counts them keeps these current */
} Party;

static inline const Round *party_round(const Party *party)
{
    return &party->options.plan.rounds[party->round];
}

/* From its start to its end. */
static inline bool party_is_under_way(const Party *party)
{
    return party->phase != PARTY_WAITING && party->phase != PARTY_FINISHED;
}

static inline bool party_has_result(const Party *party)
{
    return party->result.world != NULL;
}

/* Whether its heats, which name its guests, may be among the public replays and scores. */
static inline bool party_lists_heats(const Party *party)
{
    return party->options.listed && !digest_is_set(&party->door.password);
}

/* Why something was refused. `code` is NULL if it was not. */
typedef struct Denial {
    const char *code;
    char sentence[256];
} Denial;

static inline Denial deny(const char *code, const char *sentence)
{
    Denial denial = {.code = code};
    text_copy(denial.sentence, sizeof denial.sentence, sentence);
    return denial;
}
