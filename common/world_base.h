/* What every world's state begins with: its tick, its players, and a contest's clock and teams. */
#pragma once

#include "common/field.h"
#include "common/input.h"
#include "common/version.h"

enum {
    TICKS_PER_SECOND = 60,
    MAX_PLAYERS = 16, /* of a world that declares no other limit */
    MAX_SEATS = 32,   /* of any world */
    MAX_TEAMS = 4,
    NO_TEAM = -1,
    MIN_SECONDS = 5, /* of a time limit */
    MAX_SECONDS = 3600,
    COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND,
};

typedef struct Player {
    uint8_t player; /* the seat's number, which also picks the colour */
    bool present;   /* false while the seat is kept for someone whose link dropped */
    uint8_t idle; /* whole seconds on the world's clock begun since the input changed, up to 255 */
    uint8_t team; /* from 0, where there are teams */
    Input input;
    uint32_t score;
} Player;

typedef struct Team {
    uint32_t score; /* it keeps the points of those who leave */
} Team;

/* All zeroes in a game with no clock and no teams. */
typedef struct Contest {
    uint32_t seconds;    /* the time limit, or 0 */
    uint32_t first_tick; /* of play; those before it are the countdown */
    uint32_t last_tick;  /* or 0 while no end is set */
    uint32_t team_count; /* 0, or from 2 */
    Team teams[MAX_TEAMS];
} Contest;

typedef struct WorldBase {
    uint32_t tick; /* steps taken; it wraps after two years */
    uint32_t seed;
    uint32_t player_count;
    Player players[MAX_SEATS]; /* in order of number */
    Contest contest;
} WorldBase;

extern const Field PLAYER_FIELDS[], CONTEST_FIELDS[], RELEASED_PLAYER_FIELDS[];

// clang-format off
#define TICK_AND_SEED_FIELDS \
    NUMBER_FIELD("tick", WorldBase, tick, .guess = GUESS_LINE, .api = CAROM_API_VERSION), \
    NUMBER_FIELD("seed", WorldBase, seed)

/* Opens a world's field table. */
#define WORLD_BASE_FIELDS TICK_AND_SEED_FIELDS, \
    LIST_FIELD("players", WorldBase, players, player_count, PLAYER_FIELDS), \
    OBJECT_FIELD("contest", WorldBase, contest, CONTEST_FIELDS)

/* Opens the table of a world that clients of Carom 1.0 play: 16 seats, and no buttons or contest. */
#define RELEASED_BASE_FIELDS TICK_AND_SEED_FIELDS, \
    {FIELD_AT("players", FIELD_LIST, WorldBase, players), .members = RELEASED_PLAYER_FIELDS, \
     .count_offset = offsetof(WorldBase, player_count), .capacity = MAX_PLAYERS, \
     .stride = sizeof(Player)}
// clang-format on

/* Players. Those that take a player do nothing for an empty seat. */

/* NULL for an empty seat. */
const Player *world_player(const void *state, int player);
/* Where the player is in `players`, or would go. A list of one thing for each player, kept in the
 * same order, has the player's at this index. */
uint32_t world_player_index(const void *state, int player);

void world_set_input(void *state, int player, Input input);
/* Either way, the player lets go of the controls. */
void world_set_present(void *state, int player, bool present);

/* Both also count for the player's team, and neither counts in a countdown. */
void world_add_score(void *state, int player, uint32_t points);
/* A score stops at 0. Returns how many points were taken. */
uint32_t world_take_score(void *state, int player, uint32_t points);

/* Teams. */

/* "Blue", "Orange", and so on; ends in NULL. */
extern const char *const TEAM_NAMES[];

/* NO_TEAM for an empty seat, and in a game without teams. */
int world_team(const void *state, int player);
uint32_t world_team_size(const void *state, int team);
/* For points that are no player's, such as those of an own goal. */
void world_add_team_score(void *state, int team, uint32_t points);

/* The clock. */

/* False in the countdown, when players may move but nothing should count yet. */
bool world_in_play(const void *state);
/* Ends the game with this step, before its time is up. */
void world_finish(void *state);
/* From then on a step changes nothing, not even the tick. */
bool world_is_over(const void *state);
/* Ticks of play. Both stand still in a countdown, and are 0 without a time limit. */
uint32_t world_ticks_left(const void *state);
uint32_t world_ticks_played(const void *state);
