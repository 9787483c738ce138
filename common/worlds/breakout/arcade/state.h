/* Arcade's state. */
#pragma once

#include "common/worlds/breakout/arcade/level_set.h"
#include "common/worlds/breakout/phases.h"

/* A brick is 1 wide. All sizes are binary fractions, so that sums of them are exact. */
#define ARCADE_BRICK_HEIGHT 0.5
#define ARCADE_BALL_RADIUS 0.15625
#define ARCADE_PADDLE_HEIGHT 0.3125
#define ARCADE_PADDLE_WIDTH 2.25

enum {
    ARCADE_MAX_COPIES = 3,
    ARCADE_MAX_COLUMNS = ARCADE_MAX_COPIES * LEVEL_COLUMNS,
    ARCADE_MAX_CELLS = ARCADE_MAX_COPIES * LEVEL_CELLS,
    ARCADE_MAX_BALLS = 48,
    ARCADE_MAX_DROPS = 128,
    ARCADE_MAX_SHOTS = 80,
};

/* Four layers of cells, each row by row from the board's top left corner. */
typedef struct ArcadeBricks {
    uint8_t columns, rows;
    uint32_t count, kind_count, bonus_count, mark_count; /* all are rows times columns */
    uint8_t hits[ARCADE_MAX_CELLS];                      /* still to take; 0 is no brick */
    uint8_t kinds[ARCADE_MAX_CELLS];                     /* each a BrickKind */
    uint8_t bonuses[ARCADE_MAX_CELLS];                   /* each a Bonus */
    /* For a damaged healing brick, when in the cycle it heals. For a blast, the player it scores
     * for. */
    uint8_t marks[ARCADE_MAX_CELLS];
} ArcadeBricks;

/* Every effect belongs to the paddle that caught it, and to the balls that this paddle hit last. */
typedef struct ArcadePaddle {
    uint8_t player;
    bool launching; /* in the tick before, to tell a press from a key that is held */
    uint8_t caught; /* the last Bonus */
    uint32_t caught_at;
    uint32_t moved_at; /* updated only while the paddle is a ghost */
    uint32_t banked;   /* the player's score when the level began */
    double x;          /* of its left edge */
    double width;
    uint32_t effects[TIMED_BONUS_END]; /* by Bonus: when it ends, or 0 */
} ArcadePaddle;

typedef enum ArcadeBallStatus {
    ARCADE_BALL_FLYING,
    ARCADE_BALL_HELD,   /* served on its owner's paddle */
    ARCADE_BALL_PARKED, /* there too, for as long as its owner is away */
    ARCADE_BALL_STUCK,  /* on a sticky paddle */
} ArcadeBallStatus;

typedef struct ArcadeBall {
    uint8_t id;
    int8_t owner;   /* the player whose paddle it returns to */
    int8_t hitter;  /* whose colour and effects it has, and for whom it scores */
    uint8_t status; /* an ArcadeBallStatus */
    uint8_t serves; /* changes whenever it is put on its paddle */
    uint32_t draws;
    uint32_t useful_at; /* when it last touched a paddle or did lasting damage */
    double grip;        /* while it is on a paddle: how far from the centre */
    Vec2 centre, direction;
} ArcadeBall;

/* A bonus on its way down. */
typedef struct ArcadeDrop {
    uint32_t id;   /* the cell that it came from */
    uint8_t bonus; /* a Bonus */
    Fixed x, y;    /* its centre */
} ArcadeDrop;

typedef struct ArcadeShot {
    uint8_t id; /* the player's number times ARCADE_SHOT_IDS, plus a count of shots */
    Fixed x, y;
} ArcadeShot;

enum {
    ARCADE_SHOT_IDS = 16,
};

/* What has crumbled because the players made no progress. */
typedef enum ArcadeRelief {
    ARCADE_RELIEF_NONE,
    ARCADE_RELIEF_OBSTACLES,
    ARCADE_RELIEF_BRICKS,
} ArcadeRelief;

typedef struct Arcade {
    WorldBase base;
    uint8_t phase;       /* a BreakoutPhase */
    uint32_t phase_tick; /* when the phase began */
    /* Ticks of play on this board. Every time in the state but `phase_tick` is on this clock, so a
     * pause stops them all. */
    uint32_t clock;

    uint32_t level;  /* its place in the set, from 1 */
    uint32_t levels; /* the place of the last one that has something to break */
    uint32_t board;  /* counts the boards laid out, so that no two play alike */
    uint32_t name_size, author_size;
    char name[LEVEL_TEXT_SIZE - 1], author[LEVEL_TEXT_SIZE - 1];

    uint8_t crew; /* the number of players that the lives were counted for */
    uint8_t lives;
    uint8_t retries; /* of this level */
    bool settled;    /* a brick was hit, so the board keeps its size */
    uint8_t stalled; /* seconds since the last lasting damage */
    uint8_t relief;  /* an ArcadeRelief */
    double width, height, speed;
    ArcadeBricks bricks;

    uint32_t paddle_count, ball_count, drop_count, shot_count;
    ArcadePaddle paddles[MAX_PLAYERS];  /* one for each of base.players, in the same order */
    ArcadeBall balls[ARCADE_MAX_BALLS]; /* in order of id */
    ArcadeDrop drops[ARCADE_MAX_DROPS];
    ArcadeShot shots[ARCADE_MAX_SHOTS];
} Arcade;

static inline double arcade_paddle_top(const Arcade *game)
{
    return game->height - 0.875;
}

static inline double arcade_floor_top(const Arcade *game)
{
    return game->height - 0.125;
}

static inline double arcade_paddle_centre(const ArcadePaddle *paddle)
{
    return paddle->x + paddle->width / 2;
}

static inline bool arcade_has(const ArcadePaddle *paddle, Bonus effect)
{
    return paddle->effects[effect] != 0;
}

static inline Vec2 arcade_cell_centre(const ArcadeBricks *bricks, uint32_t cell)
{
    uint32_t row = cell / bricks->columns;
    return vec2(cell % bricks->columns + 0.5, (row + 0.5) * ARCADE_BRICK_HEIGHT);
}

static inline Vec2 arcade_drop_centre(const ArcadeDrop *drop)
{
    return vec2(fixed_to_double(drop->x), fixed_to_double(drop->y));
}

static inline uint32_t arcade_phase_age(const Arcade *game)
{
    return game->base.tick - game->phase_tick;
}

static inline void arcade_enter(Arcade *game, BreakoutPhase phase)
{
    game->phase = (uint8_t)phase;
    game->phase_tick = game->base.tick;
}
