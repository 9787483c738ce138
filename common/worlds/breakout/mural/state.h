/*
 * The state of one table of a game of Mural.
 *
 * The wall is a grid of cells, and its edges wrap. A cell has bricks at its top and a paddle at its
 * bottom. A state is one of three things: a small wall, whole; one panel of a large wall, which is
 * a rectangle of its cells; or that wall's map, which knows only which bricks stand.
 *
 * (0, 0) is the top left of the state's own cells. Cells are numbered down each column in turn.
 * Times are on the game's `clock`, which is the same at all of a wall's tables.
 */
#pragma once

#include "common/box.h"
#include "common/world.h"

#define MURAL_BALL_RADIUS 0.875
#define MURAL_PADDLE_REACH 3.0 /* from its middle to either end */
#define MURAL_BRICK_HEIGHT 2.0

enum {
    MURAL_CELL_WIDTH = 32,
    MURAL_CELL_HEIGHT = 36,
    MURAL_BRICKS_TOP = 2,
    MURAL_PADDLE_TOP = 32,
    MURAL_BRICK_COLUMNS = 8,
    MURAL_BRICK_ROWS = 6,
    MURAL_BRICK_WIDTH = MURAL_CELL_WIDTH / MURAL_BRICK_COLUMNS,
    MURAL_CELL_BRICKS = MURAL_BRICK_COLUMNS * MURAL_BRICK_ROWS,

    MURAL_MAX_CELLS = MAX_SEATS, /* of a state */
    MURAL_MAX_BALLS = 96,        /* of a state, with those in its seams */
    MURAL_MAX_WALL_CELLS = 1152,
    MURAL_MAX_WALL_SIDE = 64,

    MURAL_PARCEL_DELAY = 8,
    /* A parcel's delay, and then a client's lead on a poor link. */
    MURAL_SEAM_TICKS = 36,
    MURAL_MAX_HOPS = 3,
    MURAL_MAX_FIRE_BRICKS = 8,
    MURAL_IDLE_SECONDS = 4, /* after which a ghost plays for a player */
    MURAL_FLASH_TICKS = 2 * TICKS_PER_SECOND,
    MURAL_FALL_TICKS = 2 * TICKS_PER_SECOND, /* of the last bricks */
    MURAL_FINALE_TICKS = 7 * TICKS_PER_SECOND,
    MURAL_VERDICT_TICKS = 3 * TICKS_PER_SECOND, /* from when time is up to the end, if it is lost */

    MURAL_SAVE_POINTS = 30,
    MURAL_BRICK_POINTS = 10,
    MURAL_GOLD_POINTS = 50,
    MURAL_TEAM_POINTS = 20, /* for the team in whose cell a brick falls */
    MURAL_NOBODY = -1,
};

#define MURAL_BRICKS_BOTTOM (MURAL_BRICKS_TOP + MURAL_BRICK_ROWS * MURAL_BRICK_HEIGHT)

typedef enum MuralBrick {
    MURAL_BRICK_NONE,
    MURAL_BRICK_PLAIN,
    MURAL_BRICK_TOUGH, /* a hit makes it plain */
    MURAL_BRICK_GOLD,
    MURAL_BRICK_BOMB,
    MURAL_BRICK_KINDS,
} MuralBrick;

/* A rectangle of cells. */
typedef struct MuralBlock {
    uint8_t column, row;
    uint8_t columns, rows;
} MuralBlock;

typedef struct MuralCell {
    Fixed ghost;        /* the x of the paddle that plays here while no player does */
    uint8_t served;     /* how many balls it has added to the wall */
    uint8_t streak;     /* saves since the last fireball or miss */
    uint8_t saves;      /* it wraps */
    uint32_t broken_at; /* when a brick last fell */
} MuralCell;

typedef struct MuralPaddle {
    uint8_t player;
    uint8_t cell;
    uint8_t stint; /* tells this player from an earlier one in the seat */
    Fixed x;
    uint32_t saves;
    uint32_t flash_until; /* by `base.tick`, as it works in the countdown too */
} MuralPaddle;

/* For whom a ball scores, wherever on the wall it is. */
typedef struct MuralOwner {
    int8_t player; /* or MURAL_NOBODY */
    uint8_t table;
    uint8_t stint;
    uint8_t team;
} MuralOwner;

typedef struct MuralBall {
    uint32_t id; /* unique on the wall */
    Fixed x, y;
    Fixed dx, dy; /* in a tick */
    MuralOwner owner;
    bool spent;      /* it was missed, and falls through bricks until a paddle hits it */
    uint8_t hops;    /* how many more seams it may cross, sideways or up */
    uint8_t fire;    /* how many more bricks it will burn straight through */
    uint8_t crossed; /* how many seams; it wraps */
} MuralBall;

/* A ball in a seam, where nothing can touch it. Between two panels, each has one of these. */
typedef struct MuralCrossing {
    uint32_t id;
    Fixed from_x, from_y;
    uint32_t until;
    MuralBall ball; /* as it comes out, which may be beyond this state's cells */
} MuralCrossing;

/* Points that a ball has won in this step, for a player at another panel. */
typedef struct MuralCredit {
    MuralOwner owner;
    uint32_t points;
} MuralCredit;

typedef struct Mural {
    WorldBase base;
    uint32_t clock; /* ticks since the countdown */
    uint8_t wall_columns, wall_rows;
    uint8_t table;     /* from 1 for a panel; else 0 */
    MuralBlock block;  /* this state's cells, on the wall. A map has none */
    uint32_t broken;   /* bricks, on the whole wall. A panel hears of it a little late */
    uint32_t stops_at; /* when play ended; or 0 */
    uint32_t falls_at; /* when the last bricks fall, once the crowd has won; or 0 */
    uint8_t form;      /* how many of 255 balls the players here have saved lately */
    uint8_t joins;     /* it wraps */

    /* For each team: its score on the whole wall, a little late; what this panel has told the map
     * of its score here; and the part of that which it told last. */
    uint32_t wall_team_count, told_count, gain_count;
    Team wall_teams[MAX_TEAMS], told[MAX_TEAMS], gains[MAX_TEAMS];

    uint32_t cell_count, paddle_count, ball_count, crossing_count, credit_count;
    uint32_t brick_count, map_count;
    MuralCell cells[MURAL_MAX_CELLS];
    MuralPaddle paddles[MAX_SEATS]; /* one for each of base.players, in the same order */
    MuralBall balls[MURAL_MAX_BALLS];
    MuralCrossing crossings[MURAL_MAX_BALLS];
    MuralCredit credits[MURAL_MAX_BALLS];
    uint8_t bricks[MURAL_MAX_CELLS * MURAL_CELL_BRICKS]; /* each a MuralBrick: by cell, by row */
    /* For each row of bricks of each of the wall's cells, a bit for each brick that stands. */
    uint8_t map[MURAL_MAX_WALL_CELLS * MURAL_BRICK_ROWS];
} Mural;

static inline bool mural_is_map(const Mural *game)
{
    return game->map_count > 0;
}

static inline uint32_t mural_wall_cells(const Mural *game)
{
    return (uint32_t)game->wall_columns * game->wall_rows;
}

static inline Vec2 mural_ball_centre(const MuralBall *ball)
{
    return vec2(fixed_to_double(ball->x), fixed_to_double(ball->y));
}

/* NULL for an empty seat, and for MURAL_NOBODY. */
static inline const MuralPaddle *mural_paddle_of(const Mural *game, int player)
{
    const Player *seat = world_player(game, player);
    return seat != NULL ? &game->paddles[seat - game->base.players] : NULL;
}

static inline const Player *mural_player_of(const Mural *game, const MuralPaddle *paddle)
{
    return &game->base.players[paddle - game->paddles];
}

static inline bool mural_is_manned(const Mural *game, const MuralPaddle *paddle)
{
    const Player *player = mural_player_of(game, paddle);
    return player->present && player->idle <= MURAL_IDLE_SECONDS;
}
