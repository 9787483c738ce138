#include "common/worlds/breakout/arcade/bot.h"

#include "common/random.h"
#include "common/worlds/breakout/arcade/bonus.h"
#include "common/worlds/breakout/arcade/flight.h"
#include "common/worlds/breakout/arcade/paddle.h"

typedef struct ArcadeAbility {
    double reach;  /* how far it moves its paddle in a tick */
    double lapses; /* the share of balls that it misjudges by up to a paddle's width */
    int tries;     /* how many new shots it evaluates in a tick */
} ArcadeAbility;

static const ArcadeAbility ABILITIES[] = {
    [SKILL_EASY] = {0.1875, 0.25, 0},
    [SKILL_NORMAL] = {0.3125, 0.1, 1},
    [SKILL_HARD] = {0.625, 0, 3},
};

enum {
    FIRST_BOT_STREAM = 128,
    AIMING_TICKS = 30,  /* before the ball lands */
    SETTLING_TICKS = 4, /* too late to change its mind */
    LOOK_AHEAD_TICKS = 6 * TICKS_PER_SECOND,
    FIDGET_TICKS = 12,
    SERVE_TICKS = TICKS_PER_SECOND / 2,
    /* Long enough for human players to read the result, and to press first. */
    PLAY_AGAIN_TICKS = 30 * TICKS_PER_SECOND,
};

typedef enum Promise {
    PROMISE_NONE,
    PROMISE_LUCK,    /* a bumper may send it anywhere */
    PROMISE_SCRATCH, /* on a brick that will heal */
    PROMISE_WOUND,   /* the same, on one that is hurt already */
    PROMISE_PROGRESS,
} Promise;

typedef struct ArcadeLanding {
    const ArcadeBall *ball;
    Vec2 place;
    double ticks;
} ArcadeLanding;

static double landing_height(const Arcade *game)
{
    return arcade_paddle_top(game) - ARCADE_BALL_RADIUS;
}

/* Predicts where a ball lands. It allows for the side walls, but not for bricks. */
static ArcadeLanding foresee(const Arcade *game, const ArcadeBall *ball)
{
    if (ball->status != ARCADE_BALL_FLYING || ball->direction.y <= 0)
        return (ArcadeLanding){0};
    double distance = arcade_tick_distance(game, arcade_paddle_of(game, ball->hitter));
    Vec2 move = arcade_move_along(ball->direction, distance);
    double drop = landing_height(game) - ball->centre.y;
    if (move.y <= 0 || drop < -2 * ARCADE_PADDLE_HEIGHT)
        return (ArcadeLanding){0};

    double ticks = (int)(scalar_max(drop, 0) / move.y) + 1;
    Vec2 place = vec2_add(ball->centre, vec2_scale(move, ticks));
    double span = game->width - 2 * ARCADE_BALL_RADIUS;
    double along = scalar_abs(place.x - ARCADE_BALL_RADIUS);
    along -= 2 * span * (int)(along / (2 * span));
    place.x = ARCADE_BALL_RADIUS + span - scalar_abs(span - along);
    return (ArcadeLanding){ball, place, ticks};
}

/* Whether a paddle can be trusted with a ball that lands at `x`: it is there, or its player is
 * active. */
static bool is_dependable(const Arcade *game, uint32_t index, double x)
{
    const ArcadePaddle *paddle = &game->paddles[index];
    const Player *player = &game->base.players[index];
    bool is_there = scalar_abs(arcade_paddle_centre(paddle) - x) < paddle->width / 2;
    return is_there || (player->present && player->idle <= 1 && !arcade_has(paddle, BONUS_FROZEN));
}

/* Whether no paddle that would take it is nearer to `x`. */
static bool is_nearest(const Arcade *game, const ArcadePaddle *mine, double x)
{
    double my_way = scalar_abs(arcade_paddle_centre(mine) - x);
    /* Paddles tend to stay in order, so start with the one whose share of the board holds `x`. */
    uint32_t i =
        (uint32_t)scalar_clamp(x / game->width * game->paddle_count, 0, game->paddle_count - 1);
    for (uint32_t left = game->paddle_count; left > 0;
         left--, i = i + 1 < game->paddle_count ? i + 1 : 0) {
        if (scalar_abs(arcade_paddle_centre(&game->paddles[i]) - x) < my_way &&
            is_dependable(game, i, x))
            return false;
    }
    return true;
}

/* The first to land of the balls that are this paddle's to take. */
static ArcadeLanding next_landing(const Arcade *game, const ArcadePaddle *paddle)
{
    ArcadeLanding next = {0};
    for (uint32_t i = 0; i < game->ball_count; i++) {
        ArcadeLanding landing = foresee(game, &game->balls[i]);
        if (landing.ball != NULL && (next.ball == NULL || landing.ticks < next.ticks) &&
            is_nearest(game, paddle, landing.place.x))
            next = landing;
    }
    return next;
}

static Promise promise_of_brick(const ArcadeBricks *bricks, int cell)
{
    uint8_t kind = bricks->kinds[cell];
    if (!brick_is_breakable(kind))
        return brick_has(kind, TRAIT_SCATTERS) ? PROMISE_LUCK : PROMISE_NONE;
    if (!brick_has(kind, TRAIT_HEALS) || bricks->hits[cell] == 1)
        return PROMISE_PROGRESS;
    return bricks->hits[cell] < BRICK_TYPES[kind].hits ? PROMISE_WOUND : PROMISE_SCRATCH;
}

static Promise follow_slide(const Arcade *game, Vec2 *ball, Vec2 *move, Axis axis, double *free_way)
{
    int met = arcade_slide(game, ball, *move, axis, false);
    if (met != ARCADE_MET_NOTHING)
        *move = axis == AXIS_X ? vec2(-move->x, move->y) : vec2(move->x, -move->y);
    *free_way = arcade_free_way(game, *ball, *move, axis);
    return met >= 0 ? promise_of_brick(&game->bricks, met) : PROMISE_NONE;
}

/* Follows the ball that the paddle would return from `centre`, to the first brick that matters. */
static Promise promise_of_shot(const Arcade *game, const ArcadePaddle *paddle, Vec2 ball,
                               double centre)
{
    double half = paddle->width / 2;
    Vec2 direction = arcade_aim(paddle, ball.x - scalar_clamp(centre, half, game->width - half));
    double distance = scalar_min(arcade_tick_distance(game, paddle), ARCADE_MAX_MOVE);
    Vec2 move = arcade_move_along(direction, distance);
    Vec2 free_way = {0};
    for (int tick = 0; tick < LOOK_AHEAD_TICKS; tick++) {
        /* In most ticks it enters no new row or column. */
        Promise promise = PROMISE_NONE;
        if ((free_way.x -= scalar_abs(move.x)) > 0)
            ball.x += move.x;
        else
            promise = follow_slide(game, &ball, &move, AXIS_X, &free_way.x);
        if ((free_way.y -= scalar_abs(move.y)) > 0)
            ball.y += move.y;
        else if (promise == PROMISE_NONE)
            promise = follow_slide(game, &ball, &move, AXIS_Y, &free_way.y);
        if (promise != PROMISE_NONE)
            return promise;
        if (move.y > 0 && ball.y >= landing_height(game))
            break;
    }
    return PROMISE_NONE;
}

/* A random place for the paddle's centre from which it returns the ball with some margin. */
static double any_stance(const ArcadePaddle *paddle, ArcadeLanding landing, Random *random)
{
    double offset = random_between(random, -0.45, 0.45) * paddle->width;
    return fixed_to_double(fixed_from_double(landing.place.x + offset));
}

/* The bot keeps its best shot so far in its own input, and tries a few more in each tick. */
static double best_stance(const Arcade *game, const ArcadePaddle *paddle, ArcadeLanding landing,
                          double stance, int tries)
{
    Random random = {game->base.seed, FIRST_BOT_STREAM + paddle->player, game->clock * 4};
    Promise best = promise_of_shot(game, paddle, landing.place, stance);
    for (int i = 0; i < tries && best != PROMISE_PROGRESS; i++) {
        double other = any_stance(paddle, landing, &random);
        Promise promise = promise_of_shot(game, paddle, landing.place, other);
        if (promise > best) {
            best = promise;
            stance = other;
        }
    }
    return stance;
}

static double towards(const ArcadePaddle *paddle, double x, ArcadeAbility ability)
{
    double centre = arcade_paddle_centre(paddle);
    return scalar_clamp(x, centre - ability.reach, centre + ability.reach);
}

static double meet_ball(const Arcade *game, const ArcadePaddle *paddle, ArcadeLanding landing,
                        ArcadeAbility ability)
{
    /* These draws stay the same until the ball next hits something. */
    Random flight = {game->base.seed + landing.ball->useful_at, FIRST_BOT_STREAM + landing.ball->id,
                     0};
    if (random_next(&flight) < ability.lapses)
        landing.place.x += random_between(&flight, -1, 1) * ARCADE_PADDLE_WIDTH;

    double stance = fixed_to_double(world_player(game, paddle->player)->input.target);
    if (scalar_abs(stance - landing.place.x) > 0.46 * paddle->width)
        return towards(paddle, any_stance(paddle, landing, &flight), ability);
    if (landing.ticks > AIMING_TICKS || landing.ticks < SETTLING_TICKS)
        return stance;
    return best_stance(game, paddle, landing, stance, ability.tries);
}

static double ticks_to_land(const Arcade *game, const ArcadeDrop *drop)
{
    double way = arcade_paddle_top(game) - ARCADE_DROP_HALF_SIZE.y - fixed_to_double(drop->y);
    return way * FIXED_ONE / ARCADE_DROP_FALL;
}

/* The first good bonus that it can catch and still be in time for the ball. */
static const ArcadeDrop *wanted_drop(const Arcade *game, const ArcadePaddle *paddle,
                                     ArcadeLanding landing, ArcadeAbility ability)
{
    const ArcadeDrop *wanted = NULL;
    for (uint32_t i = 0; i < game->drop_count; i++) {
        const ArcadeDrop *drop = &game->drops[i];
        if (BONUS_TYPES[drop->bonus].worth != WORTH_GOOD ||
            (wanted != NULL && drop->y <= wanted->y))
            continue;
        double x = fixed_to_double(drop->x);
        double ticks = ticks_to_land(game, drop);
        double there =
            (scalar_abs(x - arcade_paddle_centre(paddle)) - paddle->width / 2) / ability.reach;
        double back = scalar_abs(x - landing.place.x) / ability.reach + AIMING_TICKS / 2.0;
        if (ticks >= 0 && there <= ticks &&
            (landing.ball == NULL || ticks + back < landing.ticks) && is_nearest(game, paddle, x))
            wanted = drop;
    }
    return wanted;
}

static double choose_target(const Arcade *game, const ArcadePaddle *paddle, ArcadeAbility ability)
{
    ArcadeLanding landing = next_landing(game, paddle);
    const ArcadeDrop *drop = wanted_drop(game, paddle, landing, ability);
    if (drop != NULL)
        return towards(paddle, fixed_to_double(drop->x), ability);
    if (landing.ball != NULL)
        return meet_ball(game, paddle, landing, ability);
    double home = game->width * ((double)(paddle - game->paddles) + 0.5) / game->paddle_count;
    ability.reach /= 4;
    return towards(paddle, home, ability);
}

/* The bot taps, because a held key would neither free a stuck ball nor count as activity. */
static bool wants_to_launch(const Arcade *game, int player)
{
    if (game->phase == BREAKOUT_WON)
        return arcade_phase_age(game) >= PLAY_AGAIN_TICKS;
    for (uint32_t i = 0; i < game->ball_count; i++) {
        const ArcadeBall *ball = &game->balls[i];
        if (ball->hitter == player && ball->status != ARCADE_BALL_FLYING &&
            game->clock - ball->useful_at >= SERVE_TICKS)
            return game->base.tick % 16 < 8;
    }
    return false;
}

Input arcade_bot(const void *state, int player, Skill skill)
{
    const Arcade *game = state;
    const ArcadePaddle *paddle = arcade_paddle_of(game, player);
    if (paddle == NULL)
        return (Input){0};

    Input input = {.launch = wants_to_launch(game, player)};
    input_aim(&input, choose_target(game, paddle, ABILITIES[skill]));
    /* A ghost paddle vanishes at rest, so keep it moving, even against a wall. */
    if (arcade_has(paddle, BONUS_GHOST) && game->clock - paddle->moved_at > FIDGET_TICKS)
        input.target = fixed_from_double(arcade_paddle_centre(paddle)) + (paddle->x > 0 ? -1 : 1);
    return input;
}
