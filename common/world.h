/*
 * A world is a table of functions and a table of fields, over one flat state struct that begins
 * with a WorldBase. Copying the struct saves the game. The server, the clients and the tests all
 * drive it through the world_* functions:
 *
 *     world_start(world, state, seed, content);
 *     world_join(world, state, 0);
 *     world_set_input(state, 0, input);
 *     world_step(world, state, content);
 *
 * A world does no I/O, reads no clock, allocates nothing and keeps nothing outside its state.
 */
#pragma once

#include "common/field.h"
#include "common/input.h"

enum {
    TICKS_PER_SECOND = 60,
    MAX_PLAYERS = 16,
    MAX_STATE_SIZE = 20 * 1024,
};

typedef struct Player {
    uint8_t player; /* the seat's number, which also picks the colour */
    bool present;   /* false while the seat is kept for someone whose link dropped */
    uint8_t idle; /* whole seconds on the world's clock begun since the input changed, up to 255 */
    Input input;
    uint32_t score;
} Player;

typedef struct WorldBase {
    uint32_t tick; /* steps taken; it wraps after two years */
    uint32_t seed;
    uint32_t player_count;
    Player players[MAX_PLAYERS]; /* in order of number */
} WorldBase;

extern const Field PLAYER_FIELDS[];

/* Opens every world's field table. */
#define WORLD_BASE_FIELDS                                       \
    NUMBER_FIELD("tick", WorldBase, tick, .guess = GUESS_LINE), \
        NUMBER_FIELD("seed", WorldBase, seed),                  \
        LIST_FIELD("players", WorldBase, players, player_count, PLAYER_FIELDS)

/* Room for the state of any world. */
typedef union AnyState {
    WorldBase base;
    _Alignas(double) uint8_t bytes[MAX_STATE_SIZE];
} AnyState;

typedef enum Skill {
    SKILL_EASY,
    SKILL_NORMAL,
    SKILL_HARD,
} Skill;

/* Indexed by Skill; ends in NULL. */
extern const char *const SKILL_NAMES[];

typedef struct Outcome {
    bool over; /* stays true while the final result shows, until the next game begins */
    bool won;
    uint32_t level; /* from 1 */
} Outcome;

/*
 * `content` is what the state does not hold, such as a level set. Only whoever owns the game has
 * it. A predicting client passes none, and a step that would need it waits.
 */
typedef struct World {
    const char *name;
    const char *mode; /* "" for a world that has only one */
    uint32_t rules;   /* raised whenever a step's result changes, so that clients stop predicting */
    size_t state_size;
    const Field *fields;

    /* Sets up a game for no players. The state is zeroed but for the seed. */
    void (*start)(void *state, Bytes content);
    /* The tick has been counted already. */
    void (*step)(void *state, Bytes content);
    /* What a bot in this seat does next. It has no memory but the state. */
    Input (*bot)(const void *state, int player, Skill skill);

    /* The rest may be NULL. */

    /* Called once the player is in `players`, and once the player is out of it. */
    void (*join)(void *state, int player);
    void (*leave)(void *state, int player);
    /* Says what is wrong with a state whose fields are each in bounds, or returns NULL. Any state
     * that passes must be safe to step and to draw, for it may have come from a stranger. */
    const char *(*check)(const void *state);
    /* Completes a state that a scenario has written into, and puts it in play at once. */
    void (*adopt)(void *state);
    /* Gives the players a moment before a restored game goes on. */
    void (*resume)(void *state);
    /* Worlds that have this are recorded and have high scores. */
    Outcome (*outcome)(const void *state);
    /* The content of a room that chose none. Only worlds that have this take content. */
    Bytes (*default_content)(void);
} World;

void world_start(const World *world, void *state, uint32_t seed, Bytes content);
void world_step(const World *world, void *state, Bytes content);

/* These four do nothing for a seat that is already taken, or already empty. */
void world_join(const World *world, void *state, int player);
void world_leave(const World *world, void *state, int player);
void world_set_input(void *state, int player, Input input);
/* Either way, the player lets go of the controls. */
void world_set_present(void *state, int player, bool present);

/* NULL for an empty seat. */
const Player *world_player(const void *state, int player);
void world_add_score(void *state, int player, uint32_t points);

/* Names the field or the rule that a state breaks, or returns NULL. */
const char *world_check(const World *world, const void *state);

/* Empty for a world that takes none. */
Bytes world_default_content(const World *world);
