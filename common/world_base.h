/* What every world's state begins with: its tick, its players, and a contest's clock and teams. */
#pragma once

#include "common/field.h"
#include "common/input.h"
#include "common/version.h"

enum {
    TICKS_PER_SECOND = 60,
    MAX_PLAYERS = 16, /* the default of World.max_players */
    MAX_SEATS = 32,   /* the most players that any world may have */
    MAX_TEAMS = 4,
    NO_TEAM = -1,
    MIN_SECONDS = 5, /* the shortest time limit */
    MAX_SECONDS = 3600,
    COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND,
};

typedef struct Player {
    uint8_t player; /* the seat's number, which also picks the colour */
    bool present;   /* false while the player is disconnected and the seat is kept */
    uint8_t idle;   /* seconds since the input last changed, up to 255 */
    uint8_t team;   /* from 0, where there are teams */
    Input input;
    uint32_t score;
} Player;

typedef struct Team {
    uint32_t score; /* includes the points of players who have left */
} Team;

/* All zeroes in a game with no clock and no teams. */
typedef struct Contest {
    uint32_t seconds;    /* the time limit, or 0 */
    uint32_t first_tick; /* the first tick of play, after the countdown */
    uint32_t last_tick;  /* or 0 while no end is set */
    uint32_t team_count; /* 0, or at least 2 */
    Team teams[MAX_TEAMS];
} Contest;

typedef struct WorldBase {
    uint32_t tick; /* steps taken; it wraps after two years */
    uint32_t seed;
    uint32_t player_count;
    Player players[MAX_SEATS]; /* sorted by player number */
    Contest contest;
} WorldBase;

extern const Field PLAYER_FIELDS[], CONTEST_FIELDS[];

/* Opens a world's field table. */
// clang-format off
#define WORLD_BASE_FIELDS \
    NUMBER_FIELD("tick", WorldBase, tick, .guess = GUESS_LINE, .api = CAROM_API_VERSION), \
    NUMBER_FIELD("seed", WorldBase, seed), \
    LIST_FIELD("players", WorldBase, players, player_count, PLAYER_FIELDS), \
    OBJECT_FIELD("contest", WorldBase, contest, CONTEST_FIELDS)
// clang-format on

/* Players. The functions that take a player do nothing for an empty seat. */

/* NULL for an empty seat. */
const Player *world_player(const void *state, int player);
/* The player's index in `players`, or the index at which the player would be inserted. Use it to
 * index your own per-player lists, if you keep them in the same order. */
uint32_t world_player_index(const void *state, int player);

void world_set_input(void *state, int player, Input input);
/* Also clears the player's input. */
void world_set_present(void *state, int player, bool present);

/* Adding and taking points also changes the team's score. Neither has any effect during a
 * countdown. */
void world_add_score(void *state, int player, uint32_t points);
/* A score stops at 0. Returns how many points were taken. */
uint32_t world_take_score(void *state, int player, uint32_t points);

/* Teams. */

/* "Blue", "Orange", and so on; ends in NULL. */
extern const char *const TEAM_NAMES[];

/* NO_TEAM for an empty seat, and in a game without teams. */
int world_team(const void *state, int player);
uint32_t world_team_size(const void *state, int team);
/* For points that belong to no player, such as those for an own goal. */
void world_add_team_score(void *state, int team, uint32_t points);

/* The clock. */

/* False in the countdown, when players may move but nothing should count yet. */
bool world_in_play(const void *state);
/* Ends the game with this step, before its time is up. */
void world_finish(void *state);
/* Once this is true, a step changes nothing, not even the tick. */
bool world_is_over(const void *state);
/* Both count only ticks of play, not of a countdown. Both are 0 without a time limit. */
uint32_t world_ticks_left(const void *state);
uint32_t world_ticks_played(const void *state);
