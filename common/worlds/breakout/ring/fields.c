#include "common/worlds/breakout/ring/fields.h"

#include "common/worlds/breakout/ring/board.h"

enum {
    LAST_SEAT = MAX_SEATS - 1,
    MAX_SIDE = 128,
    MAX_SPEED = 1,
};

#define MIN_SPEED 0.1

static const char *const BRICK_NAMES[] = {"none",   "plain", "gold", "wide",
                                          "shield", "split", "bomb", NULL};

static const Field GUARD_FIELDS[] = {
    NUMBER_FIELD("player", RingGuard, player, .max = LAST_SEAT),
    FIXED_FIELD("place", RingGuard, place, .min = -1, .max = 1, .guess = GUESS_LINE),
    NUMBER_FIELD("bearing", RingGuard, bearing, .min = -4, .max = 4),
    NUMBER_FIELD("reach", RingGuard, reach, .min = 0.01, .max = 1, .initial = 0.5),
    NUMBER_FIELD("streak", RingGuard, streak, .max = RING_SAVES_FOR_FIRE - 1),
    NUMBER_FIELD("saves", RingGuard, saves),
    NUMBER_FIELD("fed_at", RingGuard, fed_at),
    NUMBER_FIELD("conceded", RingGuard, conceded, .news = true),
    NUMBER_FIELD("conceded_at", RingGuard, conceded_at),
    NUMBER_FIELD("cost", RingGuard, cost),
    NUMBER_FIELD("goals", RingGuard, goals),
    NUMBER_FIELD("goal_at", RingGuard, goal_at),
    ENUM_FIELD("bonus", RingGuard, bonus, BRICK_NAMES),
    NUMBER_FIELD("bonuses", RingGuard, bonuses),
    NUMBER_FIELD("bonus_at", RingGuard, bonus_at),
    NUMBER_FIELD("smashes", RingGuard, smashes, .max = RING_MAX_SMASHES),
    NUMBER_FIELD("smash_at", RingGuard, smash_at),
    NUMBER_FIELD("wide_until", RingGuard, wide_until),
    NUMBER_FIELD("shield_until", RingGuard, shield_until),
    END_OF_FIELDS,
};

static const Field BALL_FIELDS[] = {
    NUMBER_FIELD("id", RingBall, id),
    FIXED_FIELD("x", RingBall, x, .min = -MAX_SIDE, .max = MAX_SIDE, .guess = GUESS_LINE),
    FIXED_FIELD("y", RingBall, y, .min = -MAX_SIDE, .max = MAX_SIDE, .guess = GUESS_LINE),
    FIXED_FIELD("dx", RingBall, dx, .min = -MAX_SPEED, .max = MAX_SPEED),
    FIXED_FIELD("dy", RingBall, dy, .min = -MAX_SPEED, .max = MAX_SPEED, .initial = 0.5),
    NUMBER_FIELD("bounces", RingBall, bounces),
    NUMBER_FIELD("rattles", RingBall, rattles, .max = RING_MAX_RATTLES - 1),
    NUMBER_FIELD("hitter", RingBall, hitter, .min = RING_NOBODY, .max = LAST_SEAT,
                 .initial = RING_NOBODY),
    NUMBER_FIELD("fire", RingBall, fire, .max = RING_FIRE_BRICKS),
    NUMBER_FIELD("out", RingBall, out),
    NUMBER_FIELD("wait", RingBall, wait, .max = RING_SERVE_TICKS, .guess = GUESS_LINE),
    END_OF_FIELDS,
};

const Field RING_FIELDS[] = {
    WORLD_BASE_FIELDS,
    NUMBER_FIELD("clock", Ring, clock, .guess = GUESS_LINE),
    LIST_FIELD("guards", Ring, guards, guard_count, GUARD_FIELDS),
    LIST_FIELD("balls", Ring, balls, ball_count, BALL_FIELDS),
    BYTES_FIELD("bricks", Ring, bricks, brick_count, .max = RING_BRICK_KINDS - 1),
    NUMBER_FIELD("wave", Ring, wave),
    NUMBER_FIELD("wave_age", Ring, wave_age, .guess = GUESS_LINE),
    NUMBER_FIELD("size", Ring, size, .max = RING_SIZES - 1),
    NUMBER_FIELD("layouts", Ring, layouts),
    END_OF_FIELDS,
};

static const char *check_balls(const Ring *game)
{
    for (const RingBall *ball = game->balls; ball < game->balls + game->ball_count; ball++) {
        double speed = vec2_length(ring_ball_velocity(ball));
        if (speed < MIN_SPEED || speed > MAX_SPEED)
            return "balls: dx and dy must make a speed from 0.1 to 1";
        if (vec2_length(ring_ball_centre(ball)) > ring_board(game)->radius + RING_OUT_DEPTH)
            return "balls: each must lie within the rim";
        if (ball->hitter != RING_NOBODY && world_player(game, ball->hitter) == NULL)
            return "balls: a hitter must be a player, or -1";
    }
    return NULL;
}

const char *ring_check(const void *state)
{
    const Ring *game = state;
    const RingBoard *board = ring_board(game);
    if (game->brick_count != board->starts[board->rows])
        return "bricks: there must be one for each place on a board of this size";
    bool matched = game->guard_count == game->base.player_count;
    for (uint32_t i = 0; i < game->guard_count && matched; i++)
        matched = game->guards[i].player == game->base.players[i].player;
    return matched ? check_balls(game) : "guards: each player must have one";
}
