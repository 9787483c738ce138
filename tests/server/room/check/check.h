/*
 * Seeded evenings in a party or an open room, through the real hub, recorder and store, in virtual
 * time. They are judged only by what clients are sent and by what is stored.
 *
 *     venue, bus     the servers
 *     people         the clients, and what befalls them in any room
 *     results        what must hold for every result
 *     party_script   what hosts do; party_judge and standings say what must hold then
 *     open_room      both of those for an open room
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct CheckDef {
    bool party;
    uint32_t first_seed, runs;
    uint32_t guests;       /* at the start; 0 leaves that to the seed */
    uint32_t seconds;      /* of each game on a wall; likewise */
    uint32_t mirror_every; /* a seed that this divides has its guests on a mirror; 0 is none */
    bool traces;           /* prints every message but the snapshots */
    void (*begins)(uint32_t seed); /* hears of each run; may be NULL */
} CheckDef;

/* What the runs came across, so that a check which has stopped checking does not pass. */
typedef enum Sight {
    SIGHT_RESULT,
    SIGHT_TEAM_RESULT,
    SIGHT_STORED_RESULT,
    SIGHT_TURN,
    SIGHT_RETURN,
    SIGHT_SECOND_TAB,
    SIGHT_LONG_ABSENCE,
    SIGHT_RESTART,
    SIGHT_KILL,
    SIGHT_SEATED_LATER,
    /* Only in parties. */
    SIGHT_STANDINGS,
    SIGHT_LATER_RUN,
    SIGHT_RESET,
    SIGHT_MODERATED_NAME,
    SIGHT_READMISSION,
    SIGHT_HAND_OVER,
    SIGHT_IMPOSTOR,
    SIGHT_SPECTATOR_PLAYS,
    SIGHT_FINAL,
    SIGHT_COUNT,
} Sight;

typedef struct CheckReport {
    uint32_t failures;
    uint32_t unseen; /* how many of the sights that such a room has never came up */
} CheckReport;

/* Prints the first fault of each run that has one, and then the sights. */
CheckReport check_rooms(CheckDef def);
