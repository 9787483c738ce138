#include "common/worlds/breakout/classic/ball.h"

#include "common/random.h"
#include "common/worlds/breakout/classic/bricks.h"
#include "common/worlds/breakout/classic/contact.h"
#include "common/worlds/breakout/classic/paddle.h"

#define SERVE_HEIGHT 0.4
#define COS_15 0.96592582628906828675
#define COS_45 0.70710678118654752440
#define COS_75 0.25881904510252076235

enum {
    POINTS_PER_HIT = 10,
};

static double next_draw(const Breakout *game, BreakoutBall *ball)
{
    return random_draw(game->base.seed, ball->id, ball->draws++);
}

/* Serving. */

static void carry(const Breakout *game, BreakoutBall *ball)
{
    double x = breakout_paddle_centre(breakout_paddle_of(game, ball->owner));
    ball->centre.x = scalar_clamp(x, BREAKOUT_BALL_RADIUS, game->width - BREAKOUT_BALL_RADIUS);
    ball->centre.y = breakout_paddle_top(game) - SERVE_HEIGHT;
}

void breakout_carry_balls(Breakout *game)
{
    for (uint32_t i = 0; i < game->ball_count; i++) {
        if (game->balls[i].status != BREAKOUT_BALL_FLYING)
            carry(game, &game->balls[i]);
    }
}

/* The direction is drawn now, so that the player can see it before the ball leaves. */
void breakout_serve(Breakout *game, BreakoutBall *ball, uint32_t wait_ticks)
{
    ball->status = BREAKOUT_BALL_HELD;
    ball->hitter = ball->owner;
    ball->serves++;
    ball->launch_tick = game->base.tick + wait_ticks;
    ball->direction = vec2(next_draw(game, ball) < 0.5 ? -COS_45 : COS_45, -COS_45);
    carry(game, ball);
}

void breakout_launch(Breakout *game, BreakoutBall *ball)
{
    carry(game, ball);
    ball->status = BREAKOUT_BALL_FLYING;
    ball->met = BREAKOUT_NOTHING;
}

static void wait_on_paddle(Breakout *game, BreakoutBall *ball)
{
    const Player *owner = world_player(game, ball->owner);
    carry(game, ball);
    if (breakout_is_away(owner)) {
        ball->status = BREAKOUT_BALL_PARKED;
    } else if (owner->input.launch) {
        breakout_launch(game, ball);
    } else if (ball->status == BREAKOUT_BALL_PARKED) {
        ball->status = BREAKOUT_BALL_HELD;
        ball->launch_tick = game->base.tick + BREAKOUT_SERVE_TICKS;
    } else if ((int32_t)(game->base.tick - ball->launch_tick) >= 0) {
        breakout_launch(game, ball);
    }
}

/* The id is the player's number, unless a scenario has given that to another ball. */
void breakout_add_ball(Breakout *game, int player, uint32_t wait_ticks)
{
    int id = player;
    uint32_t place = 0;
    for (; place < game->ball_count && game->balls[place].id <= id; place++)
        id += game->balls[place].id == id;
    if (game->ball_count == BREAKOUT_MAX_BALLS)
        return;

    ARRAY_INSERT(game->balls, game->ball_count, place);
    game->balls[place] = (BreakoutBall){.id = (uint8_t)id, .owner = (int8_t)player};
    breakout_serve(game, &game->balls[place], wait_ticks);
}

void breakout_remove_balls(Breakout *game, int player)
{
    for (uint32_t i = game->ball_count; i-- > 0;) {
        BreakoutBall *ball = &game->balls[i];
        if (ball->owner == player)
            ARRAY_REMOVE(game->balls, game->ball_count, i);
        else if (ball->hitter == player)
            ball->hitter = ball->owner;
    }
}

/* Bouncing. */

static bool is_allowed_bounce(Vec2 direction, Vec2 normal)
{
    double cosine = vec2_dot(direction, normal);
    return cosine >= COS_75 && cosine <= COS_15;
}

/* Turns a direction so that it leaves a surface neither head-on nor grazing. */
static Vec2 limit_bounce_angle(Vec2 direction, Vec2 normal)
{
    if (is_allowed_bounce(direction, normal))
        return direction;
    Vec2 turn = vec2_dot(direction, normal) > COS_15 ? vec2(COS_15, COS_75) : vec2(COS_75, COS_15);
    if (vec2_cross(normal, direction) < 0)
        turn.y = -turn.y;
    return vec2_rotate(normal, turn);
}

/* Sends the ball to the nearest brick that a bounce could send it to, if there is one. */
static void home_in(const Breakout *game, BreakoutBall *ball, Vec2 normal)
{
    double least = game->width + game->height;
    for (uint32_t i = 0; i < game->bricks.count; i++) {
        if (game->bricks.hits[i] == 0)
            continue;
        Vec2 way = vec2_sub(breakout_brick_centre(&game->bricks, i), ball->centre);
        if (vec2_length(way) < least && is_allowed_bounce(vec2_unit(way), normal)) {
            least = vec2_length(way);
            ball->direction = vec2_unit(way);
        }
    }
}

static void bounce(const Breakout *game, BreakoutBall *ball, Vec2 normal)
{
    Vec2 direction = vec2_reflect(ball->direction, normal);
    direction.x += 0.3 * next_draw(game, ball) - 0.15;
    direction.y += 0.3 * next_draw(game, ball) - 0.15;
    ball->direction = limit_bounce_angle(vec2_unit(direction), normal);
    if (game->homing)
        home_in(game, ball, normal);
}

static void return_ball(const Breakout *game, BreakoutBall *ball, BreakoutContact contact)
{
    ball->hitter = (int8_t)game->paddles[contact.index].player;
    bounce(game, ball, contact.normal);
}

static void hit_brick(Breakout *game, BreakoutBall *ball, BreakoutContact contact)
{
    world_add_score(game, ball->hitter, POINTS_PER_HIT);
    breakout_damage_brick(game, contact.index);
    bounce(game, ball, contact.normal);
}

/* A disconnect is nobody's fault, so a disconnected player's ball costs no life. */
static void lose_ball(Breakout *game, BreakoutBall *ball)
{
    const Player *owner = world_player(game, ball->owner);
    if (game->lives > 0 && (owner == NULL || owner->present))
        game->lives--;
    if (game->lives == 0 && game->phase == BREAKOUT_PLAYING)
        breakout_enter(game, BREAKOUT_FAILED);
    if (game->paddle_count == 1)
        breakout_spread_paddles(game);
    if (owner != NULL)
        breakout_serve(game, ball, BREAKOUT_SERVE_TICKS);
}

static void fly(Breakout *game, BreakoutBall *ball)
{
    Vec2 trial = vec2_add(ball->centre, vec2_scale(ball->direction, breakout_tick_distance(game)));
    BreakoutContact contact = breakout_first_contact(game, trial, ball->direction);

    switch (contact.surface) {
    case BREAKOUT_NOTHING: ball->centre = trial; return;
    case BREAKOUT_FLOOR: lose_ball(game, ball); break;
    case BREAKOUT_WALL: bounce(game, ball, contact.normal); break;
    case BREAKOUT_PADDLE: return_ball(game, ball, contact); break;
    case BREAKOUT_BRICK: hit_brick(game, ball, contact); break;
    }
    ball->met = (uint8_t)contact.surface;
}

/* A scenario can have balls and no players. Such a ball has no paddle to come back on. */
static bool is_gone(const BreakoutBall *ball)
{
    return ball->owner == BREAKOUT_NOBODY && ball->met == BREAKOUT_FLOOR;
}

void breakout_step_balls(Breakout *game)
{
    for (uint32_t i = 0; i < game->ball_count && game->phase == BREAKOUT_PLAYING;) {
        BreakoutBall *ball = &game->balls[i];
        if (ball->status == BREAKOUT_BALL_FLYING)
            fly(game, ball);
        else
            wait_on_paddle(game, ball);

        if (is_gone(ball))
            ARRAY_REMOVE(game->balls, game->ball_count, i);
        else
            i++;
    }
}
