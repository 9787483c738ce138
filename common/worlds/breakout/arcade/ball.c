#include "common/worlds/breakout/arcade/ball.h"

#include "common/random.h"
#include "common/trig.h"
#include "common/worlds/breakout/arcade/bricks.h"
#include "common/worlds/breakout/arcade/flight.h"
#include "common/worlds/breakout/arcade/paddle.h"

#define SERVE_GRIP 0.4375
/* A scattered ball leaves at least this far from horizontal and from vertical. */
#define SCATTER_MARGIN (20 * TRIG_PI / 180)
#define WEAK_BALL_FAILURES 0.5

/* Balls speed up a little every ten seconds, up to a limit. */
#define SPEED_GAIN 0.0625
#define TOP_SPEED 2.125
enum {
    SPEED_GAIN_TICKS = 10 * TICKS_PER_SECOND,
};

enum {
    STAGGER_TICKS = 12,
};

static double draw(const Arcade *game, ArcadeBall *ball)
{
    return random_draw(game->base.seed + game->board, ball->id, ball->draws++);
}

static void carry(const Arcade *game, ArcadeBall *ball)
{
    double x = arcade_paddle_centre(arcade_paddle_of(game, ball->hitter)) + ball->grip;
    ball->centre = vec2(scalar_clamp(x, ARCADE_BALL_RADIUS, game->width - ARCADE_BALL_RADIUS),
                        arcade_paddle_top(game) - ARCADE_BALL_RADIUS);
}

static void serve(const Arcade *game, ArcadeBall *ball)
{
    ball->hitter = ball->owner;
    ball->status = ARCADE_BALL_HELD;
    ball->serves++;
    ball->useful_at = game->clock;
    ball->grip = draw(game, ball) < 0.5 ? -SERVE_GRIP : SERVE_GRIP;
    ball->direction = arcade_aim(arcade_paddle_of(game, ball->owner), ball->grip);
    carry(game, ball);
}

static void launch(const Arcade *game, ArcadeBall *ball)
{
    ball->status = ARCADE_BALL_FLYING;
    ball->useful_at = game->clock;
    ball->grip = 0;
}

ArcadeBall *arcade_add_ball(Arcade *game, int player)
{
    if (game->ball_count == ARCADE_MAX_BALLS)
        return NULL;
    uint32_t id = 0;
    while (id < game->ball_count && game->balls[id].id == id)
        id++;
    ARRAY_INSERT(game->balls, game->ball_count, id);
    /* The id may have been another ball's a moment ago, so its counters start at new values. */
    game->balls[id] = (ArcadeBall){.id = (uint8_t)id,
                                   .owner = (int8_t)player,
                                   .serves = (uint8_t)(game->clock + game->board),
                                   .draws = game->clock};
    serve(game, &game->balls[id]);
    return &game->balls[id];
}

void arcade_add_extra_ball(Arcade *game, int player)
{
    uint32_t kept_for_newcomers = MAX_PLAYERS - game->paddle_count;
    if (game->ball_count + kept_for_newcomers < ARCADE_MAX_BALLS)
        launch(game, arcade_add_ball(game, player));
}

void arcade_remove_balls(Arcade *game, int player)
{
    for (uint32_t i = game->ball_count; i-- > 0;) {
        ArcadeBall *ball = &game->balls[i];
        if (ball->owner == player) {
            ARRAY_REMOVE(game->balls, game->ball_count, i);
        } else if (ball->hitter == player) {
            ball->hitter = ball->owner;
            launch(game, ball);
        }
    }
}

void arcade_serve_anew(Arcade *game)
{
    game->ball_count = 0;
    for (uint32_t i = 0; i < game->paddle_count; i++)
        arcade_add_ball(game, game->paddles[i].player);
}

void arcade_carry_balls(Arcade *game)
{
    for (uint32_t i = 0; i < game->ball_count; i++) {
        if (game->balls[i].status != ARCADE_BALL_FLYING)
            carry(game, &game->balls[i]);
    }
}

/* The first balls of a level launch one after another as the countdown ends. */
static uint32_t longest_wait(const ArcadeBall *ball)
{
    return ball->useful_at == 0 ? (uint32_t)STAGGER_TICKS * ball->id : BREAKOUT_SERVE_TICKS;
}

/* A finger that steers holds `launch` down, so only a new press lets go of a stuck ball. */
static void wait_on_paddle(const Arcade *game, ArcadeBall *ball)
{
    const Player *holder = world_player(game, ball->hitter);
    const ArcadePaddle *paddle = arcade_paddle_of(game, ball->hitter);
    carry(game, ball);
    if (ball->status == ARCADE_BALL_STUCK) {
        if (holder->input.launch && !paddle->launching)
            launch(game, ball);
    } else if (breakout_is_away(holder)) {
        ball->status = ARCADE_BALL_PARKED;
        return;
    } else if (holder->input.launch) {
        launch(game, ball);
    } else if (ball->status == ARCADE_BALL_PARKED) {
        ball->status = ARCADE_BALL_HELD;
        ball->useful_at = game->clock;
    }
    if (game->clock - ball->useful_at >= longest_wait(ball))
        launch(game, ball);
}

/* Picks a new direction that still leads away from the face that the ball has met. */
static void scatter(const Arcade *game, ArcadeBall *ball, Axis axis)
{
    double angle = scalar_lerp(SCATTER_MARGIN, TRIG_PI / 2 - SCATTER_MARGIN, draw(game, ball));
    Vec2 direction = trig_direction(angle);
    bool to_the_back = draw(game, ball) < 0.5;
    if (axis == AXIS_X ? ball->direction.x < 0 : to_the_back)
        direction.x = -direction.x;
    if (axis == AXIS_Y ? ball->direction.y < 0 : to_the_back)
        direction.y = -direction.y;
    ball->direction = direction;
}

static void strike(Arcade *game, ArcadeBall *ball, int cell, Blow blow)
{
    if (arcade_strike(game, (uint32_t)cell, ball->hitter, blow))
        ball->useful_at = game->clock;
}

static void hit_brick(Arcade *game, ArcadeBall *ball, int cell, Axis axis)
{
    const ArcadePaddle *hitter = arcade_paddle_of(game, ball->hitter);
    if (brick_has(game->bricks.kinds[cell], TRAIT_SCATTERS) || arcade_has(hitter, BONUS_CHAOS))
        scatter(game, ball, axis);
    if (arcade_has(hitter, BONUS_WEAK) && draw(game, ball) < WEAK_BALL_FAILURES)
        return;
    strike(game, ball, cell, arcade_has(hitter, BONUS_EXPLOSIVE) ? BLOW_EXPLOSIVE : BLOW_PLAIN);
}

static void burn_through_bricks(Arcade *game, ArcadeBall *ball)
{
    const ArcadeBricks *bricks = &game->bricks;
    CellSpan span = arcade_cells_under(ball->centre);
    for (int row = span.top; row <= span.bottom && row < bricks->rows; row++) {
        for (int column = span.left; column <= span.right && column < bricks->columns; column++) {
            if (row >= 0 && column >= 0)
                strike(game, ball, row * bricks->columns + column, BLOW_ENERGY);
        }
    }
}

/* Uses the sign of `move`, because a scatter on the first axis may already have changed
 * `direction`. */
static Vec2 turned_back(Vec2 direction, Vec2 move, Axis axis)
{
    if (axis == AXIS_X && direction.x * move.x > 0)
        direction.x = -direction.x;
    if (axis == AXIS_Y && direction.y * move.y > 0)
        direction.y = -direction.y;
    return direction;
}

static void move_among_bricks(Arcade *game, ArcadeBall *ball, Vec2 move, bool has_energy)
{
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        int met = arcade_slide(game, &ball->centre, move, axis, has_energy);
        if (has_energy)
            burn_through_bricks(game, ball);
        if (met == ARCADE_MET_NOTHING)
            continue;
        ball->direction = turned_back(ball->direction, move, axis);
        if (met != ARCADE_MET_WALL)
            hit_brick(game, ball, met, axis);
    }
}

static void return_ball(const Arcade *game, ArcadeBall *ball, const ArcadePaddle *paddle)
{
    double offset = ball->centre.x - arcade_paddle_centre(paddle);
    ball->hitter = (int8_t)paddle->player;
    ball->direction = arcade_aim(paddle, offset);
    ball->useful_at = game->clock;
    if (arcade_has(paddle, BONUS_STICKY)) {
        ball->status = ARCADE_BALL_STUCK;
        ball->grip = offset;
        carry(game, ball);
    }
}

const ArcadePaddle *arcade_floor_keeper(const Arcade *game)
{
    const ArcadePaddle *keeper = NULL;
    uint32_t latest = 0;
    for (uint32_t i = 0; i < game->paddle_count; i++) {
        if (game->paddles[i].effects[BONUS_FLOOR] > latest) {
            keeper = &game->paddles[i];
            latest = keeper->effects[BONUS_FLOOR];
        }
    }
    return keeper;
}

/* Only a falling ball is returned, so a paddle that sweeps into one hits it once. */
static void meet_paddle_or_floor(Arcade *game, ArcadeBall *ball)
{
    if (ball->direction.y <= 0)
        return;
    const ArcadePaddle *paddle =
        arcade_paddle_touching(game, ball->centre, vec2(ARCADE_BALL_RADIUS, ARCADE_BALL_RADIUS));
    if (paddle != NULL)
        return_ball(game, ball, paddle);
    else if (ball->centre.y + ARCADE_BALL_RADIUS >= arcade_floor_top(game) &&
             arcade_floor_keeper(game) != NULL)
        ball->direction.y = -ball->direction.y;
}

static bool is_lost(const Arcade *game, const ArcadeBall *ball)
{
    return ball->centre.y > game->height + ARCADE_BALL_RADIUS;
}

static void fly(Arcade *game, ArcadeBall *ball)
{
    const ArcadePaddle *hitter = arcade_paddle_of(game, ball->hitter);
    double distance = arcade_tick_distance(game, hitter);
    int moves = (int)(distance / ARCADE_MAX_MOVE) + 1;
    for (int i = 0; i < moves && ball->status == ARCADE_BALL_FLYING && !is_lost(game, ball); i++) {
        Vec2 move = arcade_move_along(ball->direction, distance / moves);
        move_among_bricks(game, ball, move, arcade_has(hitter, BONUS_ENERGY));
        meet_paddle_or_floor(game, ball);
    }
}

static uint32_t balls_of(const Arcade *game, int player)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < game->ball_count; i++)
        count += game->balls[i].owner == player;
    return count;
}

/* Returns whether the ball is still on the board. Only a player's last ball costs a life. */
static bool step_ball(Arcade *game, ArcadeBall *ball)
{
    if (ball->status != ARCADE_BALL_FLYING) {
        wait_on_paddle(game, ball);
        return true;
    }
    fly(game, ball);
    if (is_lost(game, ball)) {
        if (balls_of(game, ball->owner) > 1)
            return false;
        if (game->lives > 0 && !breakout_is_away(world_player(game, ball->owner)))
            game->lives--;
        serve(game, ball);
    } else if (game->clock - ball->useful_at >= ARCADE_IDLE_BALL_TICKS) {
        serve(game, ball);
    }
    return true;
}

void arcade_step_balls(Arcade *game)
{
    if (game->clock % SPEED_GAIN_TICKS == 0 && game->speed < TOP_SPEED)
        game->speed += SPEED_GAIN;
    for (uint32_t i = 0; i < game->ball_count;) {
        if (step_ball(game, &game->balls[i]))
            i++;
        else
            ARRAY_REMOVE(game->balls, game->ball_count, i);
    }
}
