/* The state of Catch, and its constants. */
#pragma once

#include "common/grid.h"
#include "common/trig.h"
#include "common/worlds/circles/state.h"

#define CATCH_LINE_LENGTH 28.0
#define CATCH_LONGEST_LINE 70.0
#define CATCH_LINE_SPEED 3.0 /* units a tick, like every speed here */
#define CATCH_BASKET_RADIUS 15.0
#define CATCH_CREASE_RADIUS 42.0 /* this near to a basket, no line can hit a circle */
#define CATCH_FALL_SPEED 0.25
#define CATCH_MAX_KICK 6.0

enum {
    CATCH_MAX_CIRCLES = 80,
    CATCH_MAX_BASKETS = 8,
    CATCH_FLIGHT_TICKS = 64,                         /* a kick decays to nothing in this time */
    CATCH_GROWTH_TICKS = 30,                         /* a new circle cannot be hit for this long */
    CATCH_PATIENCE_TICKS = 5 * TICKS_PER_SECOND / 2, /* a line that is idle for longer grows */
    CATCH_MAX_IDLE_TICKS = CATCH_PATIENCE_TICKS + 2 * TICKS_PER_SECOND, /* until this */
    CATCH_GOLD_POINTS = 2,
    CATCH_FINALE_TICKS = 15 * TICKS_PER_SECOND,
};

typedef struct CatchLine {
    uint8_t player;
    GridPoint centre;
    uint8_t angle; /* in 256ths of a turn */
    uint32_t idle; /* ticks of play since it last hit a circle, up to CATCH_MAX_IDLE_TICKS */
} CatchLine;

typedef struct CatchCircle {
    uint32_t id;
    GridPoint centre;
    GridPoint kick; /* what its last bounce added to its fall */
    uint32_t tick;  /* of that bounce, or else of its appearance */
    int8_t owner;   /* whose line that was, or CIRCLES_NOBODY */
    bool gold;
} CatchCircle;

typedef struct CatchBasket {
    GridPoint centre, velocity;
    /* The last circle that it took. */
    uint32_t score_tick;
    int8_t scorer;
    uint8_t points;
} CatchBasket;

typedef struct Catch {
    WorldBase base;
    Fixed size; /* of the arena */
    uint32_t next_id;
    uint32_t line_count, circle_count, basket_count;
    CatchLine lines[MAX_SEATS];             /* one for each of base.players, in the same order */
    CatchCircle circles[CATCH_MAX_CIRCLES]; /* oldest first */
    CatchBasket baskets[CATCH_MAX_BASKETS];
} Catch;

/* The seed's random streams. Each bot has one of its own, from CATCH_BOT_STREAM on. */
typedef enum CatchStream {
    CATCH_CIRCLE_STREAM,
    CATCH_BASKET_STREAM,
    CATCH_BOT_STREAM,
} CatchStream;

static inline double catch_line_angle(const CatchLine *line)
{
    return line->angle * (TRIG_TURN / 256);
}
