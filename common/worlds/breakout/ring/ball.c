#include "common/worlds/breakout/ring/ball.h"

#include "common/random.h"
#include "common/worlds/breakout/ring/bricks.h"
#include "common/worlds/breakout/ring/rim.h"

/* The distance in a tick, on the smallest board. Balls gain SPEED_GAIN over the first minute, and
 * are faster on a larger board. No ball moves further than its radius in a tick. */
#define START_SPEED 0.42
#define SPEED_GAIN 0.1
#define FRENZY_SPEED 0.62
#define SIZE_GAIN (1.0 / 180)
#define SERVE_FACTOR 0.8
#define FIRE_FACTOR 1.2

#define BLAST_RADIUS 7.5
#define SPLIT_ANGLE 0.45
/* A ball leaves a wall neither head-on nor grazing, so it cannot circle the rim for ever. */
#define MIN_WALL_ANGLE 0.3
#define MAX_WALL_ANGLE 0.7

enum {
    PATIENCE_TICKS = 5 * TICKS_PER_SECOND / 2,
    SERVE_STREAM = 2,
    WALL_STREAM = 3,
    /* An id is made from the tick and a number below this, not from a counter. A mispredicted ball
     * then does not change other balls' ids. */
    IDS_PER_TICK = 2 * RING_MAX_BRICKS + 1,
};

static double pace(const Ring *game)
{
    double minutes = game->clock / (60.0 * TICKS_PER_SECOND);
    double speed =
        ring_in_frenzy(game) ? FRENZY_SPEED : START_SPEED + SPEED_GAIN * scalar_min(minutes, 1);
    return speed * (1 + SIZE_GAIN * (ring_board(game)->radius - RING_BOARDS[0].radius));
}

static void send(RingBall *ball, Vec2 velocity)
{
    ball->dx = fixed_from_double(velocity.x);
    ball->dy = fixed_from_double(velocity.y);
    ball->bounces++;
}

/* `angle` is from straight inwards, towards the right. */
static void send_inwards(RingBall *ball, double angle, double speed)
{
    Vec2 inwards = vec2_scale(vec2_unit(ring_ball_centre(ball)), -speed);
    ball->rattles = 0;
    send(ball, vec2_rotate(inwards, trig_direction(angle)));
}

/* NULL if no one is there. */
static RingGuard *longest_waiting(Ring *game, Random *random)
{
    RingGuard *found = NULL;
    uint32_t first = random_below(random, game->guard_count);
    for (uint32_t n = 0; n < game->guard_count; n++) {
        uint32_t i = (first + n) % game->guard_count;
        RingGuard *guard = &game->guards[i];
        if (game->base.players[i].present && (found == NULL || guard->fed_at < found->fed_at))
            found = guard;
    }
    return found;
}

void ring_serve(Ring *game)
{
    if (ring_is_crowded(game))
        return;
    Random random = {game->base.seed, SERVE_STREAM, 3 * game->clock};
    RingGuard *guard = longest_waiting(game, &random);
    if (guard == NULL || (game->ball_count >= ring_least_balls(game) &&
                          game->clock - guard->fed_at < PATIENCE_TICKS))
        return;
    guard->fed_at = game->clock;
    const RingBoard *board = ring_board(game);
    Vec2 from = ring_point(guard->bearing + guard->reach * random_between(&random, -0.8, 0.8),
                           ring_row_radius(board, board->rows) + 2 * RING_BALL_RADIUS);
    Vec2 to = ring_point(guard->bearing + guard->reach * random_between(&random, -0.8, 0.8),
                         board->radius);
    if (vec2_dot(vec2_sub(to, from), from) < 0)
        to = vec2_scale(from, 2);
    RingBall *ball = &game->balls[game->ball_count++];
    *ball = (RingBall){.id = game->clock * IDS_PER_TICK,
                       .x = fixed_from_double(from.x),
                       .y = fixed_from_double(from.y),
                       .hitter = RING_NOBODY,
                       .wait = RING_SERVE_TICKS};
    send(ball, vec2_scale(vec2_unit(vec2_sub(to, from)), SERVE_FACTOR * pace(game)));
}

static void split(Ring *game, const RingBall *ball, uint32_t brick)
{
    for (uint32_t side = 0; side < 2 && game->ball_count < RING_MAX_BALLS; side++) {
        RingBall *twin = &game->balls[game->ball_count++];
        *twin = *ball;
        twin->id = game->clock * IDS_PER_TICK + 1 + 2 * brick + side;
        twin->fire = twin->rattles = 0;
        Vec2 ahead = vec2_scale(vec2_unit(ring_ball_velocity(ball)), pace(game));
        send(twin, vec2_rotate(ahead, trig_direction(side == 0 ? -SPLIT_ANGLE : SPLIT_ANGLE)));
    }
}

static void break_brick(Ring *game, const RingBall *ball, uint32_t brick);

static void explode(Ring *game, const RingBall *ball, uint32_t bomb)
{
    const RingBoard *board = ring_board(game);
    Vec2 centre = ring_brick_centre(game, bomb);
    uint32_t row = ring_row_of(board, bomb);
    uint32_t end = board->starts[row + 3 < board->rows ? row + 3 : board->rows];
    for (uint32_t brick = board->starts[row > 2 ? row - 2 : 0]; brick < end; brick++) {
        if (game->bricks[brick] != RING_BRICK_NONE &&
            vec2_distance(ring_brick_centre(game, brick), centre) < BLAST_RADIUS)
            break_brick(game, ball, brick);
    }
}

static void reward(Ring *game, RingGuard *guard, RingBrick kind)
{
    uint32_t points = kind == RING_BRICK_GOLD ? RING_GOLD_POINTS : RING_BRICK_POINTS;
    world_add_score(game, guard->player, ring_worth(game, points));
    if (kind == RING_BRICK_PLAIN)
        return;
    guard->bonus = (uint8_t)kind;
    guard->bonus_at = game->clock;
    guard->bonuses++;
    if (kind == RING_BRICK_WIDE)
        guard->wide_until = game->clock + RING_WIDE_TICKS;
    else if (kind == RING_BRICK_SHIELD)
        guard->shield_until = game->clock + RING_SHIELD_TICKS;
}

static void break_brick(Ring *game, const RingBall *ball, uint32_t brick)
{
    RingBrick kind = game->bricks[brick];
    game->bricks[brick] = RING_BRICK_NONE;
    RingGuard *guard = (RingGuard *)ring_guard_of(game, ball->hitter);
    if (guard != NULL)
        reward(game, guard, kind);
    if (kind == RING_BRICK_SPLIT)
        split(game, ball, brick);
    else if (kind == RING_BRICK_BOMB)
        explode(game, ball, brick);
}

static void hit_bricks(Ring *game, RingBall *ball)
{
    RingContact contact;
    if (!ring_touch_brick(game, ring_ball_centre(ball), &contact))
        return;
    Vec2 velocity = ring_ball_velocity(ball);
    if (ball->fire > 0) {
        ball->fire--;
    } else if (vec2_dot(velocity, contact.normal) < 0) {
        ball->rattles++;
        send(ball, vec2_scale(vec2_unit(vec2_reflect(velocity, contact.normal)), pace(game)));
    }
    break_brick(game, ball, contact.brick);
}

static void bounce_off_wall(const Ring *game, RingBall *ball)
{
    double lot = random_draw(game->base.seed ^ ball->id, WALL_STREAM, ball->bounces);
    double angle = scalar_lerp(MIN_WALL_ANGLE, MAX_WALL_ANGLE, lot);
    bool rightwards = vec2_cross(ring_ball_velocity(ball), ring_ball_centre(ball)) > 0;
    ball->fire = 0;
    send_inwards(ball, rightwards ? angle : -angle, pace(game));
}

/* `aim` is where the ball met the paddle, from -1 to 1. */
static void save(Ring *game, RingGuard *guard, RingBall *ball, double aim)
{
    guard->saves++;
    guard->fed_at = game->clock;
    guard->streak = (guard->streak + 1) % RING_SAVES_FOR_FIRE;
    ball->hitter = (int8_t)guard->player;
    bool smash = scalar_abs(aim) >= RING_SMASH_AIM;
    guard->smashes = smash ? guard->smashes + (guard->smashes < RING_MAX_SMASHES) : 0;
    if (smash) {
        guard->smash_at = game->clock;
        world_add_score(game, guard->player, ring_smash_worth(game, guard));
    }
    ball->fire = smash || guard->streak == 0 ? RING_FIRE_BRICKS : 0;
    send_inwards(ball, aim * RING_MAX_AIM, pace(game) * (ball->fire ? FIRE_FACTOR : 1));
}

static bool are_rivals(const Ring *game, int a, int b)
{
    return a != b && (world_team(game, a) == NO_TEAM || world_team(game, a) != world_team(game, b));
}

static void concede(Ring *game, RingGuard *guard, RingBall *ball)
{
    ball->out = true;
    guard->cost = ring_player_of(game, guard)->score / RING_GOAL_COST_PARTS;
    world_take_score(game, guard->player, guard->cost);
    guard->conceded++;
    guard->conceded_at = guard->fed_at = game->clock;
    guard->streak = guard->smashes = 0;
    RingGuard *scorer = (RingGuard *)ring_guard_of(game, ball->hitter);
    if (scorer == NULL || !are_rivals(game, scorer->player, guard->player))
        return;
    world_add_score(game, scorer->player, ring_worth(game, RING_GOAL_POINTS));
    scorer->goals++;
    scorer->goal_at = game->clock;
}

static void meet_rim(Ring *game, RingBall *ball)
{
    Vec2 centre = ring_ball_centre(ball);
    double depth = vec2_length(centre) - ring_board(game)->radius;
    if (depth < -RING_BALL_RADIUS || vec2_dot(centre, ring_ball_velocity(ball)) <= 0)
        return;
    double bearing = ring_bearing(centre);
    RingGuard *guard = (RingGuard *)ring_guard_at(game, bearing);
    if (guard == NULL) {
        bounce_off_wall(game, ball);
        return;
    }
    double aim = ring_wrap(bearing - ring_paddle_bearing(guard)) / ring_save_reach(game, guard);
    if (scalar_abs(aim) <= 1)
        save(game, guard, ball, aim);
    else if (ring_is_shielded(game, guard))
        bounce_off_wall(game, ball);
    else if (depth >= 0)
        concede(game, guard, ball);
}

/* Returns false once the ball is gone. */
static bool step_ball(Ring *game, RingBall *ball)
{
    if (ball->wait > 0) {
        ball->wait--;
        return true;
    }
    ball->x += ball->dx;
    ball->y += ball->dy;
    if (!ball->out) {
        hit_bricks(game, ball);
        meet_rim(game, ball);
    }
    return ball->rattles < RING_MAX_RATTLES &&
           vec2_length(ring_ball_centre(ball)) < ring_board(game)->radius + RING_OUT_DEPTH;
}

/* Goes backwards, so that a ball added by a split does not move until the next tick. */
void ring_step_balls(Ring *game)
{
    for (uint32_t i = game->ball_count; i-- > 0;) {
        if (!step_ball(game, &game->balls[i]))
            ARRAY_REMOVE(game->balls, game->ball_count, i);
    }
}
