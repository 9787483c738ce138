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

#include "common/content.h"
#include "common/outcome.h"
#include "common/world_base.h"

enum {
    MAX_STATE_SIZE = 20 * 1024,
};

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

/* In the order of the web's standard gamepad. */
typedef enum PadButton {
    PAD_SOUTH, /* A, which is also `launch` */
    PAD_EAST,
    PAD_WEST,
    PAD_NORTH,
    PAD_LEFT_SHOULDER,
    PAD_RIGHT_SHOULDER,
} PadButton;

/* A world's nth button is down while input_button(input, n) is true. */
typedef struct NamedButton {
    const char *name;  /* in JSON inputs: "dash" */
    const char *label; /* on the button that a touch screen shows: "Dash" */
    char key;          /* a small letter, a digit or ' '; not one of w, a, s, d, which steer */
    PadButton pad;
} NamedButton;

/*
 * `content` is what the state does not hold, such as a level set. Only whoever owns the game has
 * it. A predicting client passes none, and a step that would need it waits.
 */
typedef struct World {
    const char *name;
    const char *mode; /* "" for a world that has only one */
    uint32_t rules;   /* raised whenever a step's result changes, so that clients stop predicting */
    size_t state_size;
    /* A number or an enum here that has a `label` is an option, which whoever opens a room may set
     * within its bounds. Its `initial` is the default. */
    const Field *fields;

    /* Sets up a game for no players. The state is zeroed but for the seed, the contest and the
     * options. */
    void (*start)(void *state, Bytes content);
    /* The tick has been counted already. */
    void (*step)(void *state, Bytes content);
    /* What a bot in this seat does next. It has no memory but the state. */
    Input (*bot)(const void *state, int player, Skill skill);

    /* The rest may be left out. */

    /* Called once the player is in `players`, with a team, and once the player is out of it. */
    void (*join)(void *state, int player);
    void (*leave)(void *state, int player);
    /* Says what is wrong with a state whose fields are each in bounds, or returns NULL. Any state
     * that passes must be safe to step and to draw, for it may have come from a stranger. */
    const char *(*check)(const void *state);
    /* Completes a state that a scenario has written into, and puts it in play at once. */
    void (*adopt)(void *state);
    /* Gives the players a moment before a restored game goes on. A contest gets a countdown. */
    void (*resume)(void *state);
    /* Suits the game to a crowd that has changed. Only its owner calls this, between steps. */
    void (*refit)(void *state, Bytes content);
    /* Worlds that have this, or `seconds`, are recorded and have high scores. With `seconds` it is
     * outcome_by_score by default. */
    Outcome (*outcome)(const void *state);
    /* The content of a room that chose none. Only worlds that have this take content. */
    Bytes (*default_content)(void);
    const ContentKind *content; /* LBREAKOUT2_LEVELS by default */

    /* Bots make up the least. The rules must still bear any number from 0 to the most. */
    uint32_t min_players; /* 1 by default */
    uint32_t max_players; /* MAX_PLAYERS by default, and at most MAX_SEATS */
    /* The default of the option `seconds`, which makes the world a contest: it opens with a
     * countdown, and stands still once its time is up. */
    uint32_t seconds;
    /* The bounds of the option `teams`, whose default is the least. 0 is everyone for themselves,
     * and there is no game of one team. */
    uint32_t min_teams, max_teams;
    NamedButton buttons[MAX_BUTTONS];
} World;

/* What a world declares, with the defaults filled in. */

uint32_t world_min_players(const World *world);
uint32_t world_max_players(const World *world);
uint32_t world_button_count(const World *world);
bool world_has_outcome(const World *world);
/* NULL for a world that takes none. */
const ContentKind *world_content_kind(const World *world);
/* Empty for a world that takes none. */
Bytes world_default_content(const World *world);
/* Whether its table opens with RELEASED_BASE_FIELDS, so that its state can hold no contest. */
bool world_is_released(const World *world);

/* `worlds` ends in NULL. An empty `mode` finds the first of that name. NULL if there is none. */
const World *world_find(const World *const *worlds, const char *name, const char *mode);

/* Playing it. */

/* With the default of every option; setup.h has world_deal for others. */
void world_start(const World *world, void *state, uint32_t seed, Bytes content);
void world_step(const World *world, void *state, Bytes content);
/* For a game that was restored, or held for a while. */
void world_resume(const World *world, void *state);

/* These do nothing for a seat that is already taken, or already empty. A newcomer joins the
 * smallest team, unless given one that the game has. */
void world_join(const World *world, void *state, int player);
void world_join_team(const World *world, void *state, int player, int team);
void world_leave(const World *world, void *state, int player);

/* Without the buttons that the world lacks. Pass a stranger's input through this. */
Input world_allowed_input(const World *world, Input input);

/* For a world with no outcome of its own, it is outcome_by_score. */
Outcome world_outcome(const World *world, const void *state);

/* Names the field or the rule that a state breaks, or returns NULL. */
const char *world_check(const World *world, const void *state);

/* The first half of world_start: a state with its seed, its contest and the default options. */
void world_prepare(const World *world, void *state, uint32_t seed, uint32_t seconds,
                   uint32_t teams);
