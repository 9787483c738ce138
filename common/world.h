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
#include "common/panels.h"
#include "common/world_base.h"

/* In the page, `.default_content = function` only sets a flag. Nothing then refers to the function,
 * so the linker leaves it out, with the data that only it uses. */
#if defined __wasm__ && !defined CAROM_KEEP_CONTENT
#define CAROM_WITHOUT_CONTENT
#pragma clang diagnostic ignored "-Wpointer-bool-conversion"
#endif

enum {
    MAX_STATE_SIZE = 20 * 1024,
    MAX_WORLDS = 64, /* in one server, counting each mode */
    MAX_TALLIES = 2,
    TALLY_NAME_SIZE = 31 + 1,
    TALLY_TITLE_SIZE = 63 + 1,
};

/* Large enough for the state of any world. */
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
    char key;          /* a lower-case letter, a digit or ' '; not w, a, s or d, which steer */
    PadButton pad;
} NamedButton;

/* Something besides the score that a world counts for each player. A party's podium has an award
 * for the most of it. */
typedef struct NamedTally {
    const char *name;  /* in JSON: "saves" */
    const char *title; /* of the award: "Most saves" */
    /* Starts at 0 when the player joins. It may wrap, if it grows by under 128 in a second. */
    uint8_t (*count)(const void *state, int player);
} NamedTally;

/*
 * `content` is data that is not in the state, such as a level set. The server never sends it, and
 * the page is built without `default_content`. A predicting client passes none, so a step that
 * needs the content must wait while it is empty.
 */
typedef struct World {
    const char *name;
    const char *mode; /* "" for a world that has only one */
    uint32_t rules; /* raise it when a step's result changes, so that old clients stop predicting */
    size_t state_size;
    /* A number or enum field that has a `label` is an option. Whoever opens a room may set it,
     * within its bounds. Its `initial` is the default. */
    const Field *fields;

    /* Sets up a game with no players. The state is all zeroes, except for the seed, the contest and
     * the options. */
    void (*start)(void *state, Bytes content);
    /* Advances the game by one tick. `base.tick` has already been incremented. */
    void (*step)(void *state, Bytes content);
    /* Returns the next input of the bot in this seat. A bot has no memory outside the state. */
    Input (*bot)(const void *state, int player, Skill skill);

    /* The remaining members are optional. */

    /* `join` is called after the player has been added to `players` and given a team. `leave` is
     * called after the player has been removed. */
    void (*join)(void *state, int player);
    void (*leave)(void *state, int player);
    /* Returns what is wrong with a state, or NULL. Each field is already known to be in bounds. A
     * state may come from an untrusted source, so any state that passes must be safe to step and to
     * draw. */
    const char *(*check)(const void *state);
    /* Completes a state that a scenario has partly filled in, and starts play with no countdown. */
    void (*adopt)(void *state);
    /* Gives the players time to get ready after a restore or a hold. A contest also gets a
     * countdown, without this. */
    void (*resume)(void *state);
    /* Adapts the game to a changed number of players. Only the server calls this, between steps. */
    void (*refit)(void *state, Bytes content);
    /* A world that has this, or `seconds`, gets replays and high scores. With `seconds`, the
     * default is outcome_by_score. */
    Outcome (*outcome)(const void *state);
    /* The content for a room that chose none. A world takes content only if it has this. */
#ifdef CAROM_WITHOUT_CONTENT
    bool default_content;
#else
    Bytes (*default_content)(void);
#endif
    const ContentKind *content; /* LBREAKOUT2_LEVELS by default */

    /* Bots are added to reach `min_players`. The rules must still work for any number of players
     * from 0 to `max_players`. */
    uint32_t min_players; /* 1 by default */
    uint32_t max_players; /* MAX_PLAYERS by default, and at most MAX_SEATS */
    /* How many a party deals to each table once it needs several. A player's traffic grows with
     * their table, and a hall's Wi-Fi must carry them all. `max_players` by default. */
    uint32_t crowd_players;
    /* The default time limit, which a room may change with the option `seconds`. Setting it makes
     * the world a contest, which opens with a countdown and stops when its time is up. */
    uint32_t seconds;
    /* The bounds of the option `teams`, whose default is `min_teams`. 0 means no teams, and 1 is
     * not allowed. */
    uint32_t min_teams, max_teams;
    NamedButton buttons[MAX_BUTTONS];
    /* Its rules stand still while the only player holds `pause`, so replays leave long pauses out.
     */
    bool pausable;
    /* A contest's rules may move `contest.last_tick` by so much past its time limit, for a finale.
     */
    uint32_t overtime_seconds;
    /* With these, a party plays one game at many tables, in place of a game at each. */
    const Panels *panels;
    NamedTally tallies[MAX_TALLIES];
} World;

/* False only in the page, which knows just the name and mode until it has fetched the code. */
static inline bool world_is_loaded(const World *world)
{
    return world->fields != NULL;
}

/* What a world declares, with the defaults filled in. */

uint32_t world_min_players(const World *world);
uint32_t world_max_players(const World *world);
uint32_t world_button_count(const World *world);
uint32_t world_tally_count(const World *world);
bool world_has_outcome(const World *world);
/* NULL for a world that takes none. */
const ContentKind *world_content_kind(const World *world);
/* Empty for a world that takes none, and in the page. */
Bytes world_default_content(const World *world);

/* `worlds` ends in NULL. An empty `mode` finds the first world of that name. Returns NULL if there
 * is no match. */
const World *world_find(const World *const *worlds, const char *name, const char *mode);

/* Running a game. */

/* Starts a game with the default options. For other options, use world_deal in setup.h. */
void world_start(const World *world, void *state, uint32_t seed, Bytes content);
void world_step(const World *world, void *state, Bytes content);
/* For a game that was restored, or held for a while. */
void world_resume(const World *world, void *state);

/* Joining a taken seat, or leaving an empty one, does nothing. A new player joins the smallest
 * team, unless `team` names one of the game's teams. */
void world_join(const World *world, void *state, int player);
void world_join_team(const World *world, void *state, int player, int team);
void world_leave(const World *world, void *state, int player);

/* Clears the buttons that the world does not declare. Use it on every input from a client. */
Input world_allowed_input(const World *world, Input input);

/* Uses outcome_by_score if the world has no `outcome`. */
Outcome world_outcome(const World *world, const void *state);

/* Names the field or the rule that a state breaks, or returns NULL. */
const char *world_check(const World *world, const void *state);

/* The first half of world_start: sets the state's seed, contest and default options. */
void world_prepare(const World *world, void *state, uint32_t seed, uint32_t seconds,
                   uint32_t teams);
