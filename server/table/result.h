/* The one record of how a game ended. Every view of a result shows this, and none works it out
 * again. */
#pragma once

#include <cJSON.h>

#include "proto/protocol.h"
#include "server/base/archive.h"
#include "server/table/definitions.h"

enum {
    MAX_PLACINGS = MAX_SEATS + MAX_LEAVERS,
};

typedef struct Placing {
    char name[NAME_SIZE];
    uint32_t player; /* the seat */
    uint32_t team;
    uint32_t score;
    bool bot, left;
    uint32_t place;  /* from 1, by game_result_close; equals share one */
    uint32_t guest;  /* 0 for a bot */
    uint32_t points; /* in a party; else 0 */
    uint32_t tallies[MAX_TALLIES];
} Placing;

typedef struct GameResult {
    const World *world;
    Outcome outcome;
    uint32_t teams; /* 0 for none */
    uint32_t team_scores[MAX_TEAMS];
    bool abandoned;              /* it was ended before it was over */
    bool skipped;                /* it was never played */
    bool failed;                 /* its world had a fault; it is `skipped` too */
    char replay[REPLAY_ID_SIZE]; /* "" for none */
    uint32_t round, heat;        /* from 1 in a party; else 0 */
    /* Where `places` has only the leaders of a game at many panels: how many rows there are in all,
     * and each team's score in them. Else 0. */
    uint32_t players;
    uint32_t row_scores[MAX_TEAMS];
    uint32_t count;
    Placing places[MAX_PLACINGS]; /* best first, once it is closed */
} GameResult;

/* Takes the outcome and the teams' scores from the state, and gives everyone a place. */
void game_result_close(GameResult *result, const World *world, const void *state,
                       const char *replay);
/* The same for a result that has its `outcome`. It calls none of the world's functions. */
void game_result_place(GameResult *result, const World *world, const void *state,
                       const char *replay);

/* Among the teams, from 1. A row's own place is among the players, whichever team won. */
uint32_t game_result_team_place(const GameResult *result, uint32_t team);

/* NULL if that guest has no row, or if there is no result. */
Placing *game_result_find(GameResult *result, uint32_t guest);

/* Adds the keys of `party.result` and `outcome` to an object. */
void game_result_write(const GameResult *result, cJSON *object);
/* Adds each team's total, and the part of it that is in no row, such as an own goal. */
void game_result_write_teams(const GameResult *result, cJSON *object);
cJSON *game_result_placing_json(const GameResult *result, const Placing *placing);

/* Saves or loads one, closed or not. Its world is found in `worlds`, which ends in NULL. */
void game_result_archive(GameResult *result, Archive *archive, const World *const *worlds);
/* What a checkpoint has of a result from version 3 on, after that. */
void game_result_archive_crowd(GameResult *result, Archive *archive);
void game_result_archive_tallies(GameResult *result, Archive *archive);
